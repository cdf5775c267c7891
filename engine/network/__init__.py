"""The evaluation network and its file."""

from ..kernels.state import KINDS
from .file import parts_from_four_bands, shipped_path
from .model import Network, bands, load_network, stages

__all__ = ["KINDS", "Network", "bands", "load_network", "parts_from_four_bands", "shipped_path", "stages"]
