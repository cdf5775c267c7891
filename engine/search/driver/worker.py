"""One search thread's compiled state, as Python sets it up and reads it."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ... import compiler
from ...compiler import Block, Flag, Integer
from ...constants import DECISIVE
from ...endgames.ending import RULE_SETS
from ...endgames.library import Library
from ...errors import CrownheadError
from ...kernels.bitboards import Bitboards, bit_layout, counter_word, draw_masks, rule_masks
from ...kernels.draws import COUNTER_TOP, EACH_COUNTER
from ...kernels.endgame_history import note_repeated, root_win_holds
from ...kernels.endgame_lines import follow_tables
from ...kernels.root import deepen, deepen_plain, list_root_moves
from ...kernels.state import (
    FADING_PLIES,
    MAX_DRAWN_KEYS,
    MAX_EVALUATION,
    MAX_MOVES,
    RARE_RULES,
    REDUCTION_DEPTHS,
    REDUCTION_MOVES,
    TAKEN_MASK,
    TAKEN_SHIFT,
    WAIVE_NOTHING,
    WORKER,
)
from ...kernels.wdl import DRAWN, root_move_result
from ...network import Network
from ...rules.draws import DrawRules
from ...rules.game import Game, draw_counters, repeated_positions, reversible_plies
from ...rules.pieces import Move
from ...rules.position import Position
from ...rules.variants import Variant
from ..steps import Steps
from ..tuning import usual_tuning
from .transpositions import Transpositions

UNLIMITED = 1 << 62
_SLICE_SECONDS = 0.002
_FIRST_SLICE_NODES = 256


def load_search(on_compile: Callable[[], None] | None = None) -> None:
    """Make the search's machine code ready. `on_compile` is told if that will take long."""
    tables = (follow_tables, note_repeated, root_win_holds, root_move_result)
    compiler.load(list_root_moves, deepen, deepen_plain, *tables, on_compile=on_compile)


def _resized(nodes: int, seconds: float) -> int:
    """The next slice. It at most doubles, since a browser's clock is coarse and may not have moved."""
    return math.ceil(nodes * _SLICE_SECONDS / max(seconds, _SLICE_SECONDS / 2))


@dataclass(frozen=True)
class Line:
    """A move sequence from the root, with its score in the search's own units."""

    score: int
    depth: int
    moves: tuple[Move, ...]
    played_on: int = 0
    """Where that has ranked it among lines of equal score: its score if the draws are not called."""
    is_draw: bool = False
    """Whether the tables have proven its score of 0."""

    @property
    def limit_may_draw(self) -> bool:
        """Whether its score is a win or loss by the tables that is not proven under the draw rules."""
        return MAX_EVALUATION < abs(self.score) < DECISIVE


class Worker(Block):
    """Call `load_search` before searching with one. `WORKER` in `kernels/state.py` lays out its record."""

    nodes = Integer()
    node_limit = Integer()
    aborted = Flag()
    """Whether the last search was cut short."""
    has_company = Flag()
    resumes = Flag()
    overflowed = Flag()
    waived = Integer()
    met_draw_rule = Flag()
    drawn_count = Integer()
    """How many positions of the game would be drawn by one more occurrence."""
    endgame_pieces = Integer()
    """The tables are probed with this many pieces or fewer."""
    wdl_pieces = Integer()
    root_move_count = Integer()
    best_depth = Integer()
    """The last iteration that finished a move."""

    def __init__(self, variant: Variant, draw_rules: DrawRules | None = DrawRules.OFFICIAL) -> None:
        super().__init__(WORKER)
        self.layout = bit_layout(variant)
        self.sliced = False
        """Whether it searches in slices on the caller's thread, and not a depth at a time on its own."""
        self._slice_nodes = _FIRST_SLICE_NODES
        self.root_is_drawn = False
        """Whether a rule has drawn the game already, and it goes on regardless."""
        self.repeated: list[Position] = []
        """The positions that would be drawn by one more occurrence."""
        self._fill("rules", rule_masks(variant))
        self._is_plain = False
        if draw_rules is not None:
            self._fill("draws", draw_masks(variant, draw_rules))
        self._near_bias = int(self["draws"]["near_bias"])
        self.tune()

    def _fill(self, part: str, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self[part][name] = value

    def tune(self, **changes: int) -> None:
        """From now on, search with the variant's usual constants but for these."""
        tuning = replace(usual_tuning(self.layout.variant), **changes)
        values = asdict(tuning)
        growth = np.outer(
            np.log(np.arange(REDUCTION_DEPTHS).clip(1)), np.log(np.arange(REDUCTION_MOVES).clip(1))
        )
        values["reductions"] = np.rint(tuning.base_reduction + tuning.late_reduction * growth)
        self._fill("tuning", values)

    def use_network(self, network: Network) -> None:
        """Evaluate with this network's weights, of which all workers share one copy."""
        self._weights = network.install(self["network"])
        has_rare_rules = any(self["rules"][name] for name in RARE_RULES)
        self._is_plain = not (has_rare_rules or self["network"]["further_banks"])

    def use_table(self, table: Transpositions) -> None:
        """Share this transposition table, at its present age."""
        self.point("table", table.address, table)
        self["table_mask"], self["age"] = table.mask, table.age

    def use_endgames(
        self, library: Library, draw_rules: DrawRules = DrawRules.OFFICIAL, *, probing: bool = True
    ) -> None:
        """Probe these tables for their verdicts under these draw rules."""
        self.point("endgames", library.address, library)
        self["rule_set"] = RULE_SETS.index(draw_rules)
        self.endgame_pieces = library.most_pieces if probing else 0

    def use_wdl(self, library: Library, *, probing: bool = True) -> None:
        """Probe these win-draw-loss tables wherever the others have no verdict."""
        self.point("wdl", library.address, library)
        self.wdl_pieces = library.most_pieces if probing else 0

    def forget(self) -> None:
        """Drop what earlier searches taught this thread."""
        for name in ("history", "local"):
            self[name].fill(0)

    def place(self, boards: Bitboards) -> None:
        """Set the root's pieces and nothing else. A search needs `set_root`."""
        self["own"], self["other"], self["kings"], self["side"] = boards

    def place_position(self, position: Position) -> None:
        """As `place`, with the counts of the kings' slides."""
        self.place(self.layout.encode(position))
        root = self["frames"][0]
        root["counted"], root["slides"] = self.layout.encode_slides(position)

    def set_root(self, game: Game, *, exact_counters: bool = False) -> None:
        """Get ready to search a game's last position, knowing its repetitions and draw counters."""
        repeated = self.repeated = repeated_positions(game)[-MAX_DRAWN_KEYS:]
        for index, position in enumerate(repeated):
            self.place_position(position)
            self["drawn_keys"][index] = list_root_moves(self.address)
        self.drawn_count = len(repeated)
        self["history_key"] = np.bitwise_xor.reduce(self["drawn_keys"][: len(repeated)])
        self["draws"]["near_bias"] = self._near_bias
        if exact_counters:
            # Any counter that runs is then near its limit, and no result of a usual search is found.
            self["draws"]["near_bias"] = (COUNTER_TOP - 1) * EACH_COUNTER
            self["history_key"] = ~self["history_key"]
        self.place_position(game.position)
        list_root_moves(self.address)
        counters, frame = draw_counters(game), self["frames"][0]
        frame["applying"] = counter_word(0 if plies is None else 0xFF for _, plies in counters)
        frame["counters"] = counter_word(min(plies or 0, 2 * rule.moves) for rule, plies in counters)
        frame["reversible"] = reversible_plies(game, FADING_PLIES)
        self.node_limit, self._slice_nodes = UNLIMITED, _FIRST_SLICE_NODES
        self.root_is_drawn = (outcome := game.outcome()) is not None and outcome.winner is None

    def root_move(self, index: int) -> Move:
        code = int(self["moves"][1 + index])
        return self.layout.move(code, int(self["taken"][code >> TAKEN_SHIFT & TAKEN_MASK]))

    def root_moves(self) -> list[Move]:
        """In the order in which they will be searched, without their routes."""
        return [self.root_move(index) for index in range(self.root_move_count)]

    def keep_only(self, moves: Sequence[Move]) -> None:
        """Search just these of the root's moves, in this order."""
        places = {move: place for place, move in enumerate(self.root_moves(), 1)}
        codes, slots = self["moves"][[places[move] for move in moves]], np.arange(1, 1 + len(moves))
        if (taken_at := codes >> TAKEN_SHIFT & TAKEN_MASK).any():
            # The captured pieces move too: the slots past the root's moves are free for later plies.
            self["taken"][slots] = self["taken"][taken_at]
            codes += (slots - taken_at) << TAKEN_SHIFT
        self["moves"][slots], self.root_move_count = codes, len(moves)

    def put_first(self, moves: Sequence[Move]) -> None:
        """Search these of the root's moves before the rest."""
        self.keep_only(list(dict.fromkeys([*moves, *self.root_moves()])))

    @contextmanager
    def waiving(self, draws: int) -> Iterator[None]:
        """Search and probe as if these draws were never called."""
        self.waived = draws
        try:
            yield
        finally:
            self.waived = WAIVE_NOTHING

    def stop(self) -> None:
        """Safe from any thread."""
        self.node_limit = 0

    def deepen(self, depth: int, expected: int, last_depth: int = 0, enough_nodes: int = 0) -> int:
        """The score of one iteration or several, as the kernel's `deepen` has it. Void if `aborted`."""
        compiled = deepen_plain if self._is_plain and not self.has_company else deepen
        return compiled(self.address, depth, expected, last_depth, enough_nodes)

    def search_line(self, rank: int, depth: int, expected: int) -> Steps[Line | None]:
        """The best line but for the `rank` better ones. If stopped, the best so far, or None."""
        self["line"], self["best_length"] = rank, 0
        return (yield from self.search_on(depth, expected))

    def search_on(
        self, depth: int, expected: int, last_depth: int = 0, enough_nodes: int = 0
    ) -> Steps[Line | None]:
        """Deepen the line that was last found, which stands until a move is finished."""
        if self.sliced:
            yield from self._deepen_in_slices(depth, expected)
        else:
            self.deepen(depth, expected, last_depth, enough_nodes)
        return self.line_so_far()

    def line_so_far(self) -> Line | None:
        """The best line of the last iteration that finished a move."""
        return self._best_line(self.best_depth) if self["best_length"] else None

    def _deepen_in_slices(self, depth: int, expected: int) -> Steps[None]:
        """Wherever the slices end, the same nodes are searched. So their size can follow the clock."""
        while True:
            limit, before, began = self.node_limit, self.nodes, time.perf_counter()
            self.node_limit = min(limit, before + self._slice_nodes)
            self.deepen(depth, expected)
            self.node_limit, self.resumes = limit, self.aborted and self.nodes < limit
            if self.resumes:
                self.aborted = False
                self._slice_nodes = _resized(self._slice_nodes, time.perf_counter() - began)
            yield True
            if not self.resumes:
                return

    def search_move(self, rank: int, depth: int, expected: int) -> Steps[Line | None]:
        """The line of the root's move at `rank`, whatever the others are worth."""
        moves, self.root_move_count = self.root_move_count, rank + 1
        line = yield from self.search_line(rank, depth, expected)
        self.root_move_count = moves
        return line

    def table_merit(self, index: int) -> int:
        """How the tables rank the root's move at `index`: 0 for a draw, more for a better one, or MISSING."""
        return follow_tables(self.address, index, 1, 0, 0)

    def wdl_results(self) -> list[int]:
        """For each root move, what the win-draw-loss tables say of it, or MISSING."""
        return [root_move_result(self.address, index) for index in range(self.root_move_count)]

    def proven_draws(self) -> set[Move]:
        """The root's moves that draw by the tables or at once by a rule. In a drawn game, that is all."""
        return {
            self.root_move(index)
            for index, result in enumerate(self.wdl_results())
            if self.root_is_drawn or result == DRAWN or self.table_merit(index) == 0
        }

    def table_line(self, index: int, most_plies: int, proof: int = 0, length: int = 0) -> Line:
        """Perfect play by the tables, from the root's move at `index`, or the `length` that a proof found."""
        follow_tables(self.address, index, most_plies, proof, length)
        return self._best_line(int(self["best_length"]))

    @property
    def mean_depth(self) -> float | None:
        """The mean ply of the positions that this search has evaluated at its leaves, if there are any."""
        return float(self["leaf_plies"] / self["leaves"]) if self["leaves"] else None

    def require_no_overflow(self) -> None:
        """Raise if the move list was too short, since no result can then be trusted."""
        if self.overflowed:
            raise CrownheadError(f"the positions of one line have more than {MAX_MOVES:,} moves in all")

    def _best_line(self, depth: int) -> Line:
        steps = self["lines"][0, : self["best_length"]].tolist()
        return Line(int(self["best_score"]), depth, tuple(self.layout.move(*step) for step in steps))
