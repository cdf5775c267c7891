"""Making a network from nothing: self-play, gradient descent and a match, over and over."""

from .run_folder import RunFolder
from .trainer import Trainer

__all__ = ["RunFolder", "Trainer"]
