"""What a worker does for a match, on this machine or on another."""

from typing import NamedTuple

from crownhead.engine import Side

from .engine_pool import stable_for
from .openings import Opening
from .record import GameRecord, efforts, game_text
from .referee import Referee
from .schedule import Fixture
from .settings import MatchSettings


class Trial(NamedTuple):
    run: str
    settings: MatchSettings
    engine: int


class GameJob(NamedTuple):
    run: str
    """Tells this run's engines from those of other matches on the same worker."""
    settings: MatchSettings
    fixture: Fixture
    opening: Opening


def try_engine(trial: Trial) -> None:
    """Start an engine, so that a bad command, option or variant is refused before any game."""
    with stable_for(trial.run).lend(trial.settings.engines[trial.engine], trial.settings):
        pass


def play_game(job: GameJob) -> GameRecord:
    settings, stable = job.settings, stable_for(job.run)
    specs = {Side.WHITE: settings.engines[job.fixture.white], Side.BLACK: settings.engines[job.fixture.black]}
    game = job.opening.game(settings.variant, settings.draw_rules)
    with stable.lend(specs[Side.WHITE], settings) as white, stable.lend(specs[Side.BLACK], settings) as black:
        players = {Side.WHITE: white, Side.BLACK: black}
        referee = Referee(game, players, {side: specs[side].limit(settings.limit) for side in Side}, settings)
        verdict = referee.play()
        for side in referee.unfit:
            stable.retire(players[side])
    return GameRecord(
        number=job.fixture.number,
        winner=verdict.winner,
        ending=verdict.ending,
        reason=verdict.reason,
        identities=(white.identity, black.identity),
        efforts=efforts(game, referee.replies),
        pdn=game_text(settings, job.fixture, game, referee.replies, verdict),
    )
