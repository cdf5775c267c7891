"""The evaluation network and its file."""

from ..kernels.state import KINDS
from .file import WIDTHS, parts_from_four_bands, shipped_path
from .model import Network, bands, in_banks, load_network, stages

__all__ = [
    "KINDS",
    "WIDTHS",
    "Network",
    "bands",
    "in_banks",
    "load_network",
    "parts_from_four_bands",
    "shipped_path",
    "stages",
]
