"""The hot path, and only draughts: move generation, search, evaluation and tables. It loads Numba."""

from .bitboards import bit_layout
from .draws import is_drawn_by_rule, note_move
from .endgames import MISSING, plies_to_go, table_score
from .evaluation import king_case, lead_case, piece_kind
from .moves import make_move, taken_by
from .root import deepen, list_root_moves
from .state import (
    ACTIVATION_ONE,
    BANDS,
    DECISIVE,
    HEAD_PARTS,
    LEADS,
    LOGIT,
    MAX_DEPTH,
    MAX_DRAWN_KEYS,
    OUTPUT_SHIFT,
    SQUARES_MASK,
    STAGES,
    WIDTH,
    worker_at,
)
from .transpositions import AGES

__all__ = [
    "ACTIVATION_ONE",
    "AGES",
    "BANDS",
    "DECISIVE",
    "HEAD_PARTS",
    "LEADS",
    "LOGIT",
    "MAX_DEPTH",
    "MAX_DRAWN_KEYS",
    "MISSING",
    "OUTPUT_SHIFT",
    "SQUARES_MASK",
    "STAGES",
    "WIDTH",
    "bit_layout",
    "deepen",
    "is_drawn_by_rule",
    "king_case",
    "lead_case",
    "list_root_moves",
    "make_move",
    "note_move",
    "piece_kind",
    "plies_to_go",
    "table_score",
    "taken_by",
    "worker_at",
]
