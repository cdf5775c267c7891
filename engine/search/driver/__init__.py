"""Runs the compiled search: threads, iterative deepening, and the choice of book, tables or search."""

from .perft import Perft
from .prober import Prober, wdl_results
from .thinker import Thinker
from .transpositions import Transpositions
from .worker import UNLIMITED, Worker, load_search

__all__ = [
    "UNLIMITED",
    "Perft",
    "Prober",
    "Thinker",
    "Transpositions",
    "Worker",
    "load_search",
    "wdl_results",
]
