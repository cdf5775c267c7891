"""The rules in plain Python: boards, variants, positions, games and their notation."""

from .draws import DrawRule, Material
from .fen import is_algebraic, is_null_move, read_fen, write_fen
from .game import draw_counters, set_draw_counters
from .generator import generator_for
from .geometry import Board, Direction
from .move_numbers import first_ply, move_label, move_number, numbered
from .notation import MAX_MOVE_LENGTH, fitting_moves, outranked, refusal
from .pieces import EMPTY, LETTERS, NO_SLIDES, BothSlides, Slides
from .position import after
from .routes import starting_with
from .slides import resting_king
from .svg import svg_points
from .typed_text import DASHES, as_typed
from .variants import (
    AMERICAN,
    DEFAULT_VARIANT,
    FIRST_FIVE,
    VARIANT_NAMES,
    VARIANTS,
    FarRow,
    Goal,
    Priority,
)

__all__ = [
    "AMERICAN",
    "DASHES",
    "DEFAULT_VARIANT",
    "EMPTY",
    "FIRST_FIVE",
    "LETTERS",
    "MAX_MOVE_LENGTH",
    "NO_SLIDES",
    "VARIANTS",
    "VARIANT_NAMES",
    "Board",
    "BothSlides",
    "Direction",
    "DrawRule",
    "FarRow",
    "Goal",
    "Material",
    "Priority",
    "Slides",
    "after",
    "as_typed",
    "draw_counters",
    "first_ply",
    "fitting_moves",
    "generator_for",
    "is_algebraic",
    "is_null_move",
    "move_label",
    "move_number",
    "numbered",
    "outranked",
    "read_fen",
    "refusal",
    "resting_king",
    "set_draw_counters",
    "starting_with",
    "svg_points",
    "write_fen",
]
