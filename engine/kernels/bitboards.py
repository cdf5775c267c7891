"""A variant's squares as bits, and its rules as the masks that the kernels read."""

import itertools
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt

from ..rules.draws import MATERIAL_CEILING, PROGRESS_KINDS, DrawRule, DrawRules, Material, Progress
from ..rules.geometry import Direction
from ..rules.pieces import Move, Side
from ..rules.position import Position
from ..rules.variants import FarRow, Goal, Priority, Variant
from .draws import COUNTER_TOP
from .state import JUMP_WAYS, KING, MOST_VICTIMS, SLIDES_BITS, TARGET_SHIFT

Bitboards = tuple[int, int, int, int]
"""The mover's pieces, the opponent's, all kings, and 0 if White moves or 1 if Black does."""

_ALL_BITS = (1 << 64) - 1
_REMEMBERED_MOVES = 1024
_NEAR_LIMIT_PLIES = 20
# What a reason to prefer a capture adds to each of the kernel's weights, and the bits that its sum needs.
_RANKS = {
    Priority.MOST_PIECES: ({"piece_rank": 1}, 6),
    Priority.MOST_VALUE: ({"piece_rank": 64, "king_rank": 63}, 12),
    Priority.BY_KING: ({"by_king_rank": 1}, 1),
    Priority.MOST_KINGS: ({"king_rank": 1}, 6),
    Priority.EARLIEST_KINGS: ({"order_rank": 1}, MOST_VICTIMS),
}


def _signed(bits: int) -> int:
    return bits - (bits >> 63 << 64)


class BitLayout:
    """On a dark-square board a spare bit follows every second row, so that each direction is one shift."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.bits = {
            square: self._offset(variant.board.coordinates(square)) for square in variant.board.squares
        }
        self.squares = {bit: square for square, bit in self.bits.items()}
        self.directions = sorted(variant.king_directions, key=self._offset)
        self.move = lru_cache(_REMEMBERED_MOVES)(self._move)

    def _offset(self, step: Direction) -> int:
        board = self.variant.board
        return (
            (step[0] * (board.size + 1) + step[1]) // 2 if board.dark_only else step[0] * board.size + step[1]
        )

    def mask(self, squares: Iterable[int]) -> int:
        return _signed(sum(1 << self.bits[square] for square in squares))

    def squares_of(self, mask: int) -> list[int]:
        squares, mask = [], mask & _ALL_BITS
        while mask:
            squares.append(self.squares[(mask & -mask).bit_length() - 1])
            mask &= mask - 1
        return squares

    def encode(self, position: Position) -> Bitboards:
        white, black, kings = (
            self.mask(square for square, letter in enumerate(position.cells, 1) if letter in letters)
            for letters in ("wW", "bB", "WB")
        )
        return (white, black, kings, 0) if position.turn is Side.WHITE else (black, white, kings, 1)

    def encode_slides(self, position: Position) -> tuple[int, int]:
        """A frame's `counted` and `slides`."""
        own, other = position.slides if position.turn is Side.WHITE else position.slides[::-1]
        counted = self.mask(square for square, times in position.slides if times)
        return counted, own.times | other.times << SLIDES_BITS

    def decode(self, own: int, other: int, kings: int, side: int) -> Position:
        white, black = (other, own) if side else (own, other)
        letters = (
            (white >> bit & 1) + 2 * (black >> bit & 1) + 2 * (kings >> bit & 1) for bit in self.squares
        )
        return Position(
            self.variant, Side.BLACK if side else Side.WHITE, "".join("ewbWB"[n] for n in letters)
        )

    def _move(self, code: int, taken: int) -> Move:
        """A kernel's move, without its route."""
        return Move(
            self.squares[code & 63],
            self.squares[code >> TARGET_SHIFT & 63],
            frozenset(self.squares_of(taken)),
        )

    def rule_masks(self) -> dict[str, Any]:
        variant, board = self.variant, self.variant.board
        king_reach = board.size if variant.flying_kings else 1
        reach, sight = np.zeros((2, 64, 4), np.int64)
        direction = np.zeros((64, 64), np.int8)
        steps, jumps = np.zeros((2, 2, 4), np.int64)
        victims = np.zeros((2, 64, 2), np.int64)
        for (square, bit), (index, way) in itertools.product(self.bits.items(), enumerate(self.directions)):
            ray = board.ray(square, way)
            reach[bit, index] = self.mask(ray[:king_reach])
            sight[bit, index] = self.mask(ray[:-1][:king_reach])
            direction[bit, [self.bits[seen] for seen in ray]] = index
            for side, as_white in enumerate((way, (-way[0], -way[1]))):
                if ray and as_white in variant.man_steps:
                    steps[side, index] |= self.mask([square])
                if len(ray) > 1 and as_white in variant.man_jumps:
                    jumps[side, index] |= self.mask([square])
                    victims[side, bit, min(index, 3 - index)] |= self.mask(ray[:1])
        return {
            "squares": self.mask(board.squares),
            "pieces_a_side": variant.pieces_a_side,
            "long_step": self._offset(self.directions[3]),
            "short_step": self._offset(self.directions[2]),
            "sideways_step": self._offset((0, 1)) if variant.men_step_sideways else -1,
            "must_take_most": variant.must_take_most,
            "stops_on_far_row": variant.far_row is FarRow.CROWNED_AND_STOPS,
            "crowned_on_far_row": variant.far_row is FarRow.CROWNED_AND_GOES_ON,
            "captured_leave": -variant.captured_leave_at_once,
            "far_row": [self.mask(variant.crowning_squares(side)) for side in Side],
            "man_steps": steps,
            "man_jumps": jumps,
            "man_victims": victims,
            "king_reach": reach,
            "king_sight": sight,
            "direction": direction,
            "stuck_wins": variant.goal is Goal.RUN_OUT,
            "crowning_wins": -(variant.goal is Goal.CROWN_FIRST),
            "most_slides": variant.king_slide_limit,
        } | self._ranked_capture_masks()

    def _ranked_capture_masks(self) -> dict[str, Any]:
        variant, board = self.variant, self.variant.board
        unusual_jumps = bool(variant.extra_king_jumps) or not variant.men_take_kings
        if not (unusual_jumps or variant.ranks_captures or variant.king_stops_behind_king):
            return {}
        steps, jumpers = np.zeros(JUMP_WAYS // 2, np.int64), np.zeros((2, JUMP_WAYS), np.int64)
        reach, sight = np.zeros((2, KING + 1, 64, JUMP_WAYS), np.int64)
        ways = np.zeros((64, 64), np.int8)
        king_reach = board.size if variant.flying_kings else 1
        for index, lower in enumerate(way for way in variant.king_jumps if self._offset(way) < 0):
            higher, steps[index] = (-lower[0], -lower[1]), -self._offset(lower)
            pair = ((index, lower, higher), (JUMP_WAYS - 1 - index, higher, lower))
            for (square, bit), (way, direction, turned) in itertools.product(self.bits.items(), pair):
                ray = board.ray(square, direction)
                ways[bit, [self.bits[seen] for seen in ray]] = way
                lengths = (direction in variant.man_jumps, turned in variant.man_jumps, king_reach)
                reach[:, bit, way] = [self.mask(ray[:length]) for length in lengths]
                sight[:, bit, way] = [self.mask(ray[:-1][:length]) for length in lengths]
                jumpers[:, way] |= np.int64(self.mask([square])) * (sight[:KING, bit, way] != 0)
        return _rank_weights(variant) | {
            "ranks_captures": True,
            "unusual_jumps": unusual_jumps,
            "men_are_unusual": bool(variant.extra_king_jumps) or Priority.MOST_VALUE in variant.priorities,
            "men_spare_kings": -(not variant.men_take_kings),
            "halts_behind_king": variant.king_stops_behind_king,
            "jump_step": steps,
            "jumpers": jumpers,
            "jump_reach": reach,
            "jump_sight": sight,
            "jump_way": ways,
        }


def _rank_weights(variant: Variant) -> dict[str, int]:
    """Each reason to prefer a capture outweighs all the later ones together."""
    weights: dict[str, int] = {}
    for added, bits in (_RANKS[each] for each in variant.priorities):
        weights = {name: (weights.get(name, 0) << bits) + added.get(name, 0) for name in weights | added}
    return weights


@cache
def bit_layout(variant: Variant) -> BitLayout:
    """The variant's one mapping between squares and bits."""
    return BitLayout(variant)


@cache
def rule_masks(variant: Variant) -> dict[str, Any]:
    return bit_layout(variant).rule_masks()


def counter_word(values: Iterable[Any]) -> Any:
    """One byte for each draw rule, of an integer or of each in an array."""
    return sum(value << 8 * index for index, value in enumerate(values))


@cache
def draw_masks(variant: Variant, draw_rules: DrawRules) -> dict[str, Any]:
    rules = variant.draws(draw_rules)
    applying = _rules_by_material(rules)
    without_kings = np.argwhere(applying[:, 0, :, 0]).sum(axis=1)
    return {
        "most_pieces_without_kings": without_kings.max(initial=0),
        "long_diagonal": bit_layout(variant).mask(variant.board.long_diagonal),
        "needs_long_diagonal": counter_word(0xFF * rule.needs_long_diagonal for rule in rules),
        "immediate": counter_word(0xFF * (rule.moves == 0) for rule in rules),
        "limit_bias": counter_word(COUNTER_TOP - 2 * rule.moves for rule in rules),
        "near_bias": counter_word(COUNTER_TOP - max(2 * rule.moves - _NEAR_LIMIT_PLIES, 1) for rule in rules),
        "kept": [
            counter_word(0 if Progress(progress) & rule.reset_by else 0xFF for rule in rules)
            for progress in range(PROGRESS_KINDS)
        ],
        "applying": applying,
    }


@cache
def _rules_by_material(rules: tuple[DrawRule, ...]) -> npt.NDArray[np.int64]:
    table = np.zeros((MATERIAL_CEILING + 1,) * 4, np.int64)
    sides = list(itertools.product(range(MATERIAL_CEILING + 1), repeat=2))[1:]
    materials = [
        Material(*ours, *theirs) for ours, theirs in itertools.combinations_with_replacement(sides, 2)
    ]
    words = counter_word(0xFF * np.fromiter(map(rule.applies, materials), np.int64) for rule in rules)
    men, kings, other_men, other_kings = zip(*materials, strict=True)
    table[men, kings, other_men, other_kings] = table[other_men, other_kings, men, kings] = words
    return table
