"""Where each part of the window goes: beside the board when there is width for it, else above and below."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

PAD = 14
GAP = 8
BAR = 22
"""The evaluation bar, with the space beside it."""
PLAYERS = 54
CLOCKS = 34
TALLY = 16
STUDY = 42
ROW = 36
STATUS = 62
SETUP = 198
ROOMY_SETUP = 430
"""The height at which the set-up panel has room for captions."""
ANALYSIS = 106
REVIEW = 150
SMALL_BOARD = 260
"""A narrow window drops its lesser parts to keep the board this large."""
MIN_WIDTH, MIN_HEIGHT = 480, 440


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Showing:
    """The parts that come and go."""

    analysis: bool = False
    review: bool = False
    detour: bool = False
    setup: bool = False
    clocks: bool = False
    tally: bool = False
    study: bool = False
    result: float = 0
    """The height of its card."""


@dataclass(frozen=True)
class Layout:
    boxes: dict[str, Box]
    narrow: bool


def arrange(width: float, height: float, showing: Showing) -> Layout:
    """Sizes are in the layout's own pixels. The shape alone decides, so a panel never rearranges all."""
    beside, above = (arrangement(width, height, Showing())["board"] for arrangement in (_wide, _narrow))
    narrow = above.width > beside.width
    return Layout((_narrow if narrow else _wide)(width, height, showing), narrow)


def _board(boxes: dict[str, Box], x: float, y: float, side: float, showing: Showing) -> None:
    if showing.analysis:
        boxes["bar"] = Box(x, y, BAR - GAP, side)
    boxes["board"] = Box(x + BAR * showing.analysis, y, side, side)


def _wide(width: float, height: float, showing: Showing) -> dict[str, Box]:
    bar = BAR * showing.analysis
    tallest = height - PAD - STATUS - GAP
    panel = min(max(width - tallest - BAR - 3 * PAD, 290), max(340, tallest * 0.46))
    side = min(tallest, width - panel - bar - 3 * PAD)
    left = (width - bar - side - PAD - panel) / 2
    # Under a small board, the panel may use the window's whole height.
    tall = min(max(side + GAP + STATUS, 560), height - PAD)
    top = max((height - tall) / 2, PAD)
    boxes = {"status": Box(left + bar, top + side + GAP, side, tall - side - GAP)}
    _board(boxes, left, top, side, showing)
    x, y, bottom = left + bar + side + PAD, top, top + tall - PAD
    if showing.setup:
        return boxes | {"setup": Box(x, y, panel, bottom - y)}
    size: float
    for name, size in (("tools", 2 * ROW + 6), ("steps", ROW), ("detour", ROW * showing.detour)):
        if size:
            boxes[name] = Box(x, bottom - size, panel, size)
            bottom -= size + GAP
    wanted = {
        "result": showing.result,
        "analysis": ANALYSIS * showing.analysis,
        "review": REVIEW * showing.review,
    }
    clocks, study = CLOCKS * showing.clocks, STUDY * showing.study
    heads = {"study": study, "players": PLAYERS, "clocks": clocks, "tally": TALLY * showing.tally}
    # These give way to the panels, unless this much room is left over.
    spare = {"study": 0, "players": clocks + 4 * ROW * showing.study, "tally": ROW}
    for name, size in (heads | wanted).items():
        needed = sum(wanted.values()) + 2 * GAP + ROW + spare[name] if name in spare else 0
        if size and y + size + needed <= bottom:
            boxes[name] = Box(x, y, panel, size)
            y += size + GAP
    if bottom - y >= ROW:
        boxes["moves"] = Box(x, y, panel, bottom - y)
    return boxes


def _narrow(width: float, height: float, showing: Showing) -> dict[str, Box]:
    pad, steps, bar = PAD - 4, 5 * ROW + 10, BAR * showing.analysis
    full, header = width - 2 * pad, "detour" if showing.detour else "players"
    words = "result" if showing.result else "status"
    rows: dict[str, float] = {"board": 0, "status": STATUS - GAP, "setup": SETUP}
    if not showing.setup:
        rows = {header: PLAYERS - 8}
        rows |= {"study": STUDY} if showing.study else {}
        rows |= {"clocks": CLOCKS - 4} if showing.clocks else {}
        rows |= {"tally": TALLY - 4} if showing.tally else {}
        rows |= {"board": 0, words: showing.result or STATUS - GAP}
        rows |= {"analysis": ANALYSIS - 8} if showing.analysis else {}
        rows |= {"review": REVIEW - 24} if showing.review else {}
        rows |= {"moves": ROW, "tools": ROW + 10}

    def room() -> float:
        return height - 2 * pad - sum(rows.values()) - GAP * (len(rows) - 1)

    for spare in ("tally", "review" if showing.analysis else "", "study", header, "moves"):
        if room() < SMALL_BOARD:
            rows.pop(spare, None)
    side = rows["board"] = max(min(full - bar, room()), 1)
    rows["moves" if "moves" in rows else words] += max(room(), 0)
    boxes, y = {}, float(pad)
    for name, size in rows.items():
        boxes[name] = Box(pad, y, full, size)
        y += size + GAP
    _board(boxes, (width - side - bar) / 2, boxes["board"].y, side, showing)
    if status := boxes.get("status"):
        boxes["status"] = status._replace(y=status.y - GAP / 2, height=status.height + GAP)
    if moves := boxes.get("moves"):
        if moves.height >= 3 * ROW:
            boxes["moves"] = moves._replace(height=moves.height - ROW - GAP)
            boxes["steps"] = Box(pad, moves.y + moves.height - ROW, full, ROW)
        else:
            boxes["moves"] = moves._replace(width=full - steps - GAP)
            boxes["steps"] = Box(pad + full - steps, moves.y, steps, moves.height)
    return boxes
