"""The evaluation network and its file."""

from .model import KINDS, Network, bands, load_network, parts_from_four_bands, shipped_path, stages

__all__ = ["KINDS", "Network", "bands", "load_network", "parts_from_four_bands", "shipped_path", "stages"]
