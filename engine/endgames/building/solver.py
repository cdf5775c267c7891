"""Solving or checking one table, given those that it leads to."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from ... import compiler
from ...compiler import Block
from ...errors import CrownheadError
from ...kernels.retrograde.packing import PALETTE_SIZE, SLOTS, number_entries
from ...kernels.retrograde.run_lengths import TOKENS, encode_runs
from ...kernels.retrograde.sweeps import JOB, LAYER_SHIFT, NO_POSITIONS, count_wrong, measure_advances, sweep
from ...kernels.retrograde.wdl_sweeps import count_wrong_results, open_positions, spread_results
from ...kernels.wdl import BLOCK_ENTRIES
from ...search.driver.worker import Worker
from ..ending import Ending, WdlEnding
from ..files import Table
from ..library import Library

_NO_PALETTE = np.zeros(0, np.uint32)


class StoppedError(CrownheadError):
    """The work was stopped before it was done."""


def load_solver(on_compile: Callable[[], None] | None = None, kind: type[Ending] = Ending) -> None:
    """Make the machine code ready for this kind of table. `on_compile` is told if that will take long."""
    compiler.load(measure_advances, *SOLVERS[kind].kernels, on_compile=on_compile)


class Solver:
    """Call `load_solver` first. `stop` and `share_done` are for other threads."""

    kernels: tuple[Callable[..., int], ...] = (sweep, count_wrong, number_entries)
    _count_wrong = staticmethod(count_wrong)

    def __init__(self, ending: Ending) -> None:
        self.ending = ending
        self.share_done = 0.0
        self._job = Block(JOB)

    def stop(self) -> None:
        self._job["stop"] = 1

    def solve(self, successors: Iterable[Table]) -> Table:
        """The ending's table, from the tables of all its successors."""
        table = Table(self.ending, np.zeros(self.ending.entries, np.uint32), _NO_PALETTE)
        stages = self._begin(table, successors)
        marks = np.zeros(self.ending.entries, np.uint8)
        self._job["marks"] = marks.ctypes.data
        for first, end in stages:
            while sweep(self._job.address, first, end):
                pass
            self._passed(end)
        del marks
        return _packed(table)

    def check(self, table: Table, successors: Iterable[Table]) -> str | None:
        """What is wrong, unless every entry follows from those of its successors."""
        wrong = 0
        for first, end in self._begin(table, successors):
            wrong += self._count_wrong(self._job.address, first, end)
            self._passed(end)
        if not wrong:
            return None
        example = self._worker.layout.decode(*self._job["wrong"].tolist()).fen()
        where = example if wrong == 1 else f"{wrong:,} positions, such as {example}"
        return f"{self.ending.name} disagrees with its successors in {where}"

    def _begin(self, table: Table, successors: Iterable[Table]) -> list[tuple[int, int]]:
        """The blocks in stages. Men never go back, so a stage leads only to itself and to earlier ones."""
        job, variant = self._job, self.ending.variant
        self._library, self._worker = Library(variant, successors), Worker(variant)
        job["number"], job["worker"] = self._library.add(table), self._worker.address
        self._worker.use_endgames(self._library)
        self._worker.use_wdl(self._library)
        blocks = np.concatenate(
            [
                np.arange(section.blocks, dtype=np.int64) + (layer << LAYER_SHIFT)
                for layer, section in enumerate(self.ending.sections)
            ]
        )
        rows_to_go = np.zeros(len(blocks), np.uint8)
        job["blocks"], job["marks"] = blocks.ctypes.data, rows_to_go.ctypes.data
        measure_advances(job.address, len(blocks))
        stages = [blocks[rows_to_go == rows] for rows in np.unique(rows_to_go) if rows != NO_POSITIONS]
        self._blocks = np.concatenate(stages)
        job["blocks"] = self._blocks.ctypes.data
        return list(itertools.pairwise([0, *itertools.accumulate(map(len, stages))]))

    def _passed(self, blocks: int) -> None:
        if self._job["stop"]:
            raise StoppedError(f"the work on {self.ending.name} was stopped")
        self.share_done = blocks / len(self._blocks)


class WdlSolver(Solver):
    """For a `WdlEnding`. Its successors stay compressed, so it needs about a byte for each position."""

    kernels = (open_positions, spread_results, count_wrong_results, encode_runs)
    _count_wrong = staticmethod(count_wrong_results)

    def solve(self, successors: Iterable[Table]) -> Table:
        states = np.zeros(self.ending.entries, np.uint8)
        for first, end in self._begin(Table(self.ending, states, _NO_PALETTE), successors):
            open_positions(self._job.address, first, end)
            while spread_results(self._job.address, first, end):
                pass
            self._passed(end)
        # Room for the worst case, of which only the pages that are written take memory.
        codes = np.zeros(len(states) + 2 * BLOCK_ENTRIES, np.uint8)
        length = encode_runs(states.ctypes.data, len(states), codes.ctypes.data)
        if length >> 32:
            raise CrownheadError(f"{self.ending.name} would pass 4 GiB, which is the most for one table")
        return Table(self.ending, codes[: length + BLOCK_ENTRIES], TOKENS)


SOLVERS: dict[type[Ending], type[Solver]] = {Ending: Solver, WdlEnding: WdlSolver}


def _packed(table: Table) -> Table:
    codes = np.zeros(len(table.codes), np.uint16)
    palette, slots = np.zeros(PALETTE_SIZE, np.uint32), np.zeros(SLOTS, np.uint32)
    addresses = (array.ctypes.data for array in (codes, palette, slots))
    length = number_entries(table.codes.ctypes.data, len(codes), *addresses)
    if not length:
        return table
    return Table(table.ending, codes.astype(np.uint8) if length <= 256 else codes, palette[:length])
