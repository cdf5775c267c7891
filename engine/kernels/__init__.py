"""The hot path, and only draughts: move generation, search, evaluation and tables."""

from .bitboards import bit_layout
from .endgames import MISSING, plies_to_go, table_score
from .evaluation import king_case, lead_case, piece_kind
from .moves import taken_by
from .root import list_root_moves
from .state import (
    ACTIVATION_ONE,
    BANDS,
    BANK_UNITS,
    HEAD_PARTS,
    KINDS,
    LEADS,
    LOGIT,
    MOST_BANKS,
    OUTPUT_SHIFT,
    SQUARES_MASK,
    STAGES,
    worker_at,
)
from .whole_games import advance_root, note_occurrence, reversible_at_root, search_root, start_game

__all__ = [
    "ACTIVATION_ONE",
    "BANDS",
    "BANK_UNITS",
    "HEAD_PARTS",
    "KINDS",
    "LEADS",
    "LOGIT",
    "MISSING",
    "MOST_BANKS",
    "OUTPUT_SHIFT",
    "SQUARES_MASK",
    "STAGES",
    "advance_root",
    "bit_layout",
    "king_case",
    "lead_case",
    "list_root_moves",
    "note_occurrence",
    "piece_kind",
    "plies_to_go",
    "reversible_at_root",
    "search_root",
    "start_game",
    "table_score",
    "taken_by",
    "worker_at",
]
