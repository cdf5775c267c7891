"""The rule sets, as data. No code outside this table asks for a variant by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..errors import UnknownVariantError, excerpt
from .draws import DrawRule, DrawRules, Material, Progress
from .geometry import DIAGONALS, ORTHOGONALS, UP_AND_SIDEWAYS, UP_DIAGONALS, Board, Direction
from .pieces import Side


class FarRow(Enum):
    """What happens to a man that reaches the far row in mid-capture."""

    CROWNED_AND_STOPS = auto()
    CROWNED_AND_GOES_ON = auto()
    GOES_ON_AS_A_MAN = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """One rule set. Men's directions are White's; Black's are the same, turned round."""

    name: str
    title: str
    aliases: tuple[str, ...]
    pdn_game_type: int
    board: Board
    black_rows: tuple[int, ...]
    first_to_move: Side
    man_steps: tuple[Direction, ...]
    man_jumps: tuple[Direction, ...]
    king_directions: tuple[Direction, ...]
    flying_kings: bool
    must_take_most: bool
    far_row: FarRow
    captured_leave_at_once: bool
    algebraic: bool
    capture_sign: str
    points_for_a_win: int
    official_draws: tuple[DrawRule, ...]
    casual_draws: tuple[DrawRule, ...]

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __reduce__(self) -> tuple[Callable[[str], Variant], tuple[str]]:
        return get_variant, (self.name,)

    @property
    def pieces_a_side(self) -> int:
        return len(self.black_rows) * len(self.board.squares) // self.board.size

    def crowning_squares(self, side: Side) -> tuple[int, ...]:
        """The far row of a side's men."""
        return self.board.row(0 if side is Side.WHITE else self.board.size - 1)

    def square_name(self, square: int) -> str:
        """A square as players of this variant write it."""
        return self.board.algebraic(square) if self.algebraic else str(square)

    def draws(self, rules: DrawRules) -> tuple[DrawRule, ...]:
        """The draws by rule in one of the two sets."""
        return self.casual_draws if rules is DrawRules.CASUAL else self.official_draws


def _has_a_king(material: Material) -> bool:
    return material.kings + material.other_kings > 0


def _kings_only(moves: int, applies: Callable[[Material], bool] = _has_a_king) -> DrawRule:
    reason = f"{moves} moves each with only kings moving and no capture"
    return DrawRule(reason, moves, applies, Progress.CAPTURE | Progress.MAN_MOVE)


def _is_small_king_ending(material: Material, fewest: int = 4, most: int = 7) -> bool:
    return material.kings_on_both_sides and fewest <= material.total <= most


def _unchanged_ending(moves: int, fewest: int, most: int) -> DrawRule:
    return DrawRule(
        f"{moves} moves each with no capture or crowning in an ending of {fewest} or {most} pieces",
        moves,
        lambda material: _is_small_king_ending(material, fewest, most),
        Progress.CAPTURE | Progress.CROWNING,
    )


def _lone_king(moves: int, against: str, wanted: Callable[[int, int], bool]) -> DrawRule:
    reason = f"{moves} moves each with a lone king against {against}"
    return DrawRule(reason, moves, lambda material: material.against_lone_king(wanted))


def _one_piece_each(fewest_kings: int) -> DrawRule:
    return DrawRule(
        "one king each" if fewest_kings == 2 else "one piece each",
        0,
        lambda material: material.one_piece_each and material.kings + material.other_kings >= fewest_kings,
    )


def _three_with_a_king(men: int, kings: int) -> bool:
    return kings > 0 and men + kings == 3


_LONE_KING_AGAINST_TWO = _lone_king(5, "one or two pieces", lambda men, kings: kings > 0 and men + kings <= 2)
_CASUAL = (_one_piece_each(fewest_kings=2), _kings_only(25))

AMERICAN = Variant(
    name="american",
    title="American",
    aliases=("english",),
    pdn_game_type=21,
    board=Board(8, dark_only=True),
    black_rows=(0, 1, 2),
    first_to_move=Side.BLACK,
    man_steps=UP_DIAGONALS,
    man_jumps=UP_DIAGONALS,
    king_directions=DIAGONALS,
    flying_kings=False,
    must_take_most=False,
    far_row=FarRow.CROWNED_AND_STOPS,
    captured_leave_at_once=False,
    algebraic=False,
    capture_sign="x",
    points_for_a_win=1,
    official_draws=(_kings_only(40),),
    casual_draws=_CASUAL,
)

INTERNATIONAL = Variant(
    name="international",
    title="International",
    aliases=("normal", "standard"),
    pdn_game_type=20,
    board=Board(10, dark_only=True),
    black_rows=(0, 1, 2, 3),
    first_to_move=Side.WHITE,
    man_steps=UP_DIAGONALS,
    man_jumps=DIAGONALS,
    king_directions=DIAGONALS,
    flying_kings=True,
    must_take_most=True,
    far_row=FarRow.GOES_ON_AS_A_MAN,
    captured_leave_at_once=False,
    algebraic=False,
    capture_sign="x",
    points_for_a_win=2,
    official_draws=(
        _LONE_KING_AGAINST_TWO,
        _lone_king(16, "three pieces", _three_with_a_king),
        _kings_only(25),
    ),
    casual_draws=_CASUAL,
)

RUSSIAN = Variant(
    name="russian",
    title="Russian",
    aliases=(),
    pdn_game_type=25,
    board=Board(8, dark_only=True),
    black_rows=(0, 1, 2),
    first_to_move=Side.WHITE,
    man_steps=UP_DIAGONALS,
    man_jumps=DIAGONALS,
    king_directions=DIAGONALS,
    flying_kings=True,
    must_take_most=False,
    far_row=FarRow.CROWNED_AND_GOES_ON,
    captured_leave_at_once=False,
    algebraic=True,
    capture_sign=":",
    points_for_a_win=1,
    official_draws=(
        _LONE_KING_AGAINST_TWO,
        replace(
            _lone_king(5, "three pieces, holding the long diagonal", _three_with_a_king),
            needs_long_diagonal=True,
        ),
        _lone_king(15, "three or more kings", lambda men, kings: men == 0 and kings >= 3),
        _unchanged_ending(30, 4, 5),
        _unchanged_ending(60, 6, 7),
        _kings_only(15, lambda material: _has_a_king(material) and not _is_small_king_ending(material)),
    ),
    casual_draws=_CASUAL,
)

BRAZILIAN = replace(
    RUSSIAN,
    name="brazilian",
    title="Brazilian",
    pdn_game_type=26,
    must_take_most=True,
    far_row=FarRow.GOES_ON_AS_A_MAN,
    capture_sign="x",
)

TURKISH = Variant(
    name="turkish",
    title="Turkish",
    aliases=(),
    pdn_game_type=30,
    board=Board(8, dark_only=False),
    black_rows=(1, 2),
    first_to_move=Side.WHITE,
    man_steps=UP_AND_SIDEWAYS,
    man_jumps=UP_AND_SIDEWAYS,
    king_directions=ORTHOGONALS,
    flying_kings=True,
    must_take_most=True,
    far_row=FarRow.GOES_ON_AS_A_MAN,
    captured_leave_at_once=True,
    algebraic=True,
    capture_sign="x",
    points_for_a_win=1,
    official_draws=(_one_piece_each(fewest_kings=0), _kings_only(25)),
    casual_draws=(_one_piece_each(fewest_kings=1), _kings_only(25)),
)

VARIANTS = (AMERICAN, INTERNATIONAL, RUSSIAN, BRAZILIAN, TURKISH)
DEFAULT_VARIANT = INTERNATIONAL
VARIANT_NAMES = {name: variant for variant in VARIANTS for name in (variant.name, *variant.aliases)}


def get_variant(variant: Variant | str) -> Variant:
    """The rule set with this name or alias, in any case. A `Variant` is returned as it is."""
    if isinstance(variant, Variant):
        return variant
    found = VARIANT_NAMES.get(variant.strip().lower())
    if found is None:
        raise UnknownVariantError(f"unknown variant {excerpt(variant)}: choose {', '.join(VARIANT_NAMES)}")
    return found
