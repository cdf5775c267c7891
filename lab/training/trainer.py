"""The training loop: play, learn, and promote the new network if it beats the last."""

from __future__ import annotations

import itertools
import os
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, fields, replace
from typing import NamedTuple

from crownhead.engine import VERSION, CrownheadError, Variant
from crownhead.engine.network import WIDTHS, Network

from ..cluster import Workers
from ..match import estimate
from .learner import Learner
from .run_folder import GameTotals, History, RunFolder
from .self_play import Contestant, GameBatch, play

Progress = Callable[[str, float], None]
"""Told the stage and the share of it that is done."""

_NODES_A_JOB = 12_000_000
"""A second or two of work, which is the most that stopping loses."""
_PLIES_A_GAME = 100
_LEAST_TRIAL_GAMES = 40
_GROWTH = 1.1
_MOST_PASSES_AT_ONCE = 6
"""More, and a window that is still filling would be learnt by heart."""
_MOST_LEARNING_THREADS = 16
"""Each one more makes every gradient a step staler."""
_LONG_PASSES, _LONG_RATE = 4, 0.0005
_EARLIER_POSITION_WORTH = 0.25
"""Against a new one. Weaker networks labelled it, and learning begins from what it taught."""
_SAMPLES_AT_ONCE = 16_000_000
_LONG_TRIAL_NODES, _LONG_TRIAL_GAMES_A_SECOND = 10_000, 0.2
"""Shallow trials overstate a gain. These take a few hundredths of the generation's time."""
_LEAST_SUPERIORITY = 0.85
"""How likely the trial must make it that a new network is the stronger."""


class Recipe(NamedTuple):
    """The size of one generation."""

    positions: int
    nodes: int
    window: int
    """How many of the newest positions are learnt from."""
    passes: int
    """How often a position is seen, over all the generations whose window holds it."""
    rate: float
    trial_games: int
    staged: bool
    """Whether there are positions enough for each stage of the game to have its own hidden layer."""


def recipe(generation: int, scale: float = 1.0) -> Recipe:
    """Early generations are small and shallow, since a weak network's games are soon outgrown."""
    growth = _GROWTH ** min(generation, 100)
    positions = round(min(100_000 * growth, 2_000_000) * scale)
    return Recipe(
        positions=positions,
        nodes=round(min(80 * growth, 400)),
        window=positions * min(2 + generation // 2, 12),
        passes=min(10 + generation, 40),
        rate=max(0.003 / (1 + generation / 30), 0.001),
        trial_games=max(round(min(200 + 100 * generation, 3000) * scale), _LEAST_TRIAL_GAMES),
        staged=generation >= 20,
    )


@dataclass(frozen=True)
class Generation:
    history: History
    error: float
    held_out_error: float
    trial_games: int
    trial_score: float
    promoted: bool


class Trainer:
    """Begins a run in the folder, or resumes the one that is there.

    A new run may go on from a network, `start`, and may first learn the samples of another run, `lender`.
    Its `width` is that of `start` unless one is given. Learning takes so many `threads`.
    """

    def __init__(
        self,
        folder: RunFolder,
        workers: Workers,
        seed: int,
        start: Network | None,
        scale: float,
        lender: RunFolder | None = None,
        *,
        width: int | None = None,
        threads: int = 1,
    ) -> None:
        self._folder, self._workers, self._scale = folder, workers, scale
        self._threads = min(threads, os.cpu_count() or 1, _MOST_LEARNING_THREADS)
        self.held_out_error: float | None = None
        """After the last learning, if there has been any in this process."""
        if not folder.has_begun:
            self._begin(seed, start, lender, width or (start.width if start else WIDTHS[0]))
        self._learner, self.history = folder.load_checkpoint()
        self._best = folder.load_best()

    def _begin(self, seed: int, start: Network | None, lender: RunFolder | None, width: int) -> None:
        variant, seconds = self._folder.variant, 0.0
        self._learner, self.history = Learner(variant, seed, width), History(seed)
        if start is not None:
            self._learner.adopt(start)
            self.history = _inherited(start, seed, variant)
        if lender is not None:
            seconds = self._borrow(lender)
        if start and self.history.continued and not lender:
            first = replace(start, variant=variant)
        else:
            first = self._learner.quantised(_made(self.history))
        path = self._folder.best_path
        if path.exists() and path.read_bytes() != first.to_bytes():
            raise CrownheadError(f"{path} exists and belongs to no run: choose another folder")
        self._folder.save_best(first)
        self.history.cpu_seconds += seconds
        self._folder.save_checkpoint(self._learner, self.history)

    def _borrow(self, lender: RunFolder) -> float:
        """Learn another run's samples as its next generation would, and give the CPU time taken."""
        if lender.variant.goal is not self._folder.variant.goal:
            raise CrownheadError(f"{lender.variant.title} has another goal, so its samples would mislead")
        if not (positions := self._folder.copy_samples(lender)):
            raise CrownheadError(f"{lender.path} holds no samples")
        history = self.history
        history.generations = max(history.generations, lender.load_checkpoint()[1].generations)
        history.started_from.append(f"{positions} {lender.variant.title} positions")
        return self._learn(recipe(history.generations, self._scale), lambda *_: None)

    def advance(
        self, progress: Progress, seconds: float | None = None, nodes: int | None = None
    ) -> Generation:
        """One generation. A continued run that has `seconds` left plays for all of them, and learns once."""
        history, plan = self.history, recipe(self.history.generations, self._scale)
        plan = plan._replace(nodes=nodes or plan.nodes)
        if history.continued and seconds:
            totals = self._play(plan, progress, lambda played: played.cpu_seconds / seconds)
            learning_seconds = self._learn_at_length(totals.positions, progress)
            plan = plan._replace(
                trial_games=max(round(seconds * _LONG_TRIAL_GAMES_A_SECOND), _LEAST_TRIAL_GAMES)
            )
            pairs, trial_seconds = self._trial(plan._replace(nodes=_LONG_TRIAL_NODES), progress)
        else:
            totals = self._play(plan, progress, lambda played: played.positions / plan.positions)
            learning_seconds = self._learn(plan, progress)
            pairs, trial_seconds = self._trial(plan, progress)
        score = sum(points * count for points, count in enumerate(pairs)) / (4 * sum(pairs))

        history.generations += 1
        history.games += totals.games
        history.positions += totals.positions
        history.cpu_seconds = round(
            history.cpu_seconds + totals.cpu_seconds + learning_seconds + trial_seconds, 1
        )
        history.nodes_a_move = plan.nodes
        if promoted := is_shown_stronger(pairs):
            self._best = self._learner.quantised(_made(history))
            self._folder.save_best(self._best)
        self._folder.save_checkpoint(self._learner, history)
        assert self.held_out_error is not None
        return Generation(history, self._learner.error, self.held_out_error, 2 * sum(pairs), score, promoted)

    def _seeds(self, *stage: object) -> Iterator[int]:
        chance = random.Random(repr((self.history.seed, self.history.generations, *stage)))
        return (chance.getrandbits(62) for _ in itertools.count())

    def _games_a_job(self, nodes: int, all_games: int) -> int:
        return max(
            min(_NODES_A_JOB // (2 * nodes * _PLIES_A_GAME), all_games // max(self._workers.slots, 4)), 2
        )

    def _play(
        self, plan: Recipe, progress: Progress, share_done: Callable[[GameTotals], float]
    ) -> GameTotals:
        generation = self.history.generations
        totals, player = self._folder.totals(generation), Contestant(self._best.to_bytes(), plan.nodes)
        games = self._games_a_job(plan.nodes, plan.positions // _PLIES_A_GAME)
        seeds = itertools.takewhile(lambda _: share_done(totals) < 1, self._seeds("play", totals.batches))
        progress("playing", share_done(totals))
        for played in self._workers.run(play, (GameBatch(player, seed, games) for seed in seeds)):
            self._folder.save_games(generation, played)
            totals.add(played.games, len(played.samples), played.cpu_seconds)
            progress("playing", share_done(totals))
        return totals

    def _learn(self, plan: Recipe, progress: Progress) -> float:
        """Learn from the window, and give the CPU time that it took."""
        samples, held_out = self._folder.newest_samples(plan.window)
        started = time.process_time()
        # A run that began from a network lacks that network's games, and at full pace would unlearn them.
        played = sum(recipe(past, self._scale).positions for past in range(self.history.generations + 1))
        at_hand = min(len(samples) / min(plan.window, played), 1)
        if plan.staged:
            self._learner.split_into_stages()
        positions = min(plan.passes * plan.positions, _MOST_PASSES_AT_ONCE * len(samples))
        for share in self._learner.learn(
            samples, round(positions * at_hand), plan.rate * at_hand, self._threads
        ):
            progress("learning", share)
        self.held_out_error = self._learner.error_on(held_out)
        return time.process_time() - started

    def _learn_at_length(self, new_positions: int, progress: Progress) -> float:
        """Learn from all the run's samples, which need not fit in memory, and give the CPU time taken."""
        started, chance = time.process_time(), random.Random(next(self._seeds("learn")))
        self._learner.split_into_stages()
        weights = self._learner.matrix("weights")
        earlier = weights.copy()
        done, total = 0, _LONG_PASSES * sum(map(len, self._folder.all_samples(chance, 1)))
        for _ in range(_LONG_PASSES):
            for samples in self._folder.all_samples(chance, _SAMPLES_AT_ONCE):
                part = done / total, (done := done + len(samples)) / total
                for share in self._learner.learn(samples, len(samples), _LONG_RATE, self._threads, part):
                    progress("learning", share)
        # The earlier games are gone, and learning so long overwrites what they taught. The mean keeps both.
        behind = self.history.positions * _EARLIER_POSITION_WORTH
        weights += (earlier - weights) * (behind / (behind + new_positions))
        self.held_out_error = self._learner.error_on(self._folder.held_out_samples())
        return time.process_time() - started

    def _trial(self, plan: Recipe, progress: Progress) -> tuple[list[int], float]:
        """The learner's game pairs against the best so far, by points, and the CPU time that they took."""
        candidate = self._learner.quantised({})
        new, old = (Contestant(network.to_bytes(), plan.nodes) for network in (candidate, self._best))
        games = self._games_a_job(plan.nodes, plan.trial_games)
        seeds = itertools.islice(self._seeds("trial"), -(-plan.trial_games // games))
        pairs, seconds = [0] * 5, 0.0
        for played in self._workers.run(play, (GameBatch(new, seed, games, rival=old) for seed in seeds)):
            pairs = [before + more for before, more in zip(pairs, played.pairs, strict=True)]
            seconds += played.cpu_seconds
            progress("testing", 2 * sum(pairs) / plan.trial_games)
        return pairs, seconds


def is_shown_stronger(pairs: list[int]) -> bool:
    """A gain too small for one trial to show is not lost: learning goes on, and the next trial has more."""
    result = estimate(pairs)
    return result is not None and result.superiority >= _LEAST_SUPERIORITY


def _made(history: History) -> dict[str, object]:
    return {"by": f"crownhead train {VERSION}", "method": "self-play", **asdict(history)}


def _are_one_game(variant: Variant, other: Variant) -> bool:
    rules = {part.name for part in fields(Variant)} - {"name", "title", "aliases", "pdn_game_type"}
    return all(getattr(variant, rule) == getattr(other, rule) for rule in rules)


def _inherited(start: Network, seed: int, variant: Variant) -> History:
    known = asdict(History(seed))
    history = History(**{name: start.made.get(name, value) for name, value in known.items()})
    if _are_one_game(start.variant, variant):
        return replace(history, seed=seed, continued=True)
    origin = f"{start.variant.name}, generation {history.generations}, {history.cpu_seconds:.0f} CPU seconds"
    return History(seed, generations=history.generations, started_from=[*history.started_from, origin])
