"""Growing an opening book, from our own search or from a collection of games."""

from .builder import Builder
from .collection import Collection
from .scoring import Scorer

__all__ = ["Builder", "Collection", "Scorer"]
