"""A review written into the game's own PDN."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crownhead.engine import Move, Score
from crownhead.protocol import PdnGame, PdnLine, PdnMove

from .data import written
from .grading import Grade, ReviewedMove, for_side
from .wording import shortened

_EARLIER_REVIEW = re.compile(
    rf"\[%eval [^\[\]]*\]\s*(?:({'|'.join(grade.title() for grade in Grade)})\. \S+ was better\.\s*"
    r"(?:Refuted by [-a-jx:\d ]+\.\s*)?)?"
)


def annotated(game: PdnGame, moves: Sequence[ReviewedMove], annotator: str = "") -> PdnGame:
    """A copy of `game` with the review of its first moves, or of all. The notes that it had are kept."""
    steps = list(game.moves)
    for reviewed in moves:
        steps[reviewed.ply] = _annotated_move(steps[reviewed.ply], reviewed)
    tags, credit = dict(game.tags), game.tags.get("Annotator", "")
    if moves and annotator not in credit:
        tags["Annotator"] = f"{credit}; {annotator}" if credit else annotator
    return replace(game, moves=steps, tags=tags)


def _annotated_move(step: PdnMove, reviewed: ReviewedMove) -> PdnMove:
    notes = [f"[%eval {reviewed.after.men:.2f}]"]
    strength, variations = step.strength, list(step.variations)
    earlier = _EARLIER_REVIEW.match(step.comment)
    if earlier and earlier[1] and strength == Grade(earlier[1].lower()).mark:
        strength = ""
    if grade := reviewed.grade:
        notes.append(f"{grade.title()}. {reviewed.position.notation(reviewed.best)} was better.")
        if refutation := written(reviewed.position, shortened(reviewed.played_line))[1:]:
            notes.append(f"Refuted by {' '.join(refutation)}.")
        strength = strength or grade.mark
        for moves, score in _better_lines(reviewed):
            if not any(line.moves and line.moves[0].move == moves[0] for line in variations):
                line = [PdnMove(move) for move in shortened(moves)]
                line[0].comment = f"[%eval {score:.2f}]"
                variations.append(PdnLine(reviewed.position, line))
    notes.append(human_comment(step))
    return replace(step, comment=" ".join(notes).strip(), strength=strength, variations=variations)


def _better_lines(reviewed: ReviewedMove) -> Iterator[tuple[tuple[Move, ...], Score]]:
    yield reviewed.best_line, reviewed.best_score
    mover = reviewed.position.turn
    for info in reviewed.lines:
        better = info.score and for_side(mover, info.score) > for_side(mover, reviewed.after)
        if info.score and better and info.pv[0] != reviewed.move:
            yield info.pv, info.score


def human_comment(step: PdnMove) -> str:
    """A move's comment without what an earlier review added."""
    return _EARLIER_REVIEW.sub("", step.comment)
