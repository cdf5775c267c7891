"""The samples behind docs/endgames.md, which are too large for the tests.

python -m crownhead.lab.benchmarks.endgames agree|convert|four-kings|play-on [VARIANT ...]
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import click

from crownhead.engine import VARIANTS, DrawRules, Game, Limit, get_variant
from crownhead.engine.constants import MAX_ENDGAME_PIECES, WIN
from crownhead.engine.endgames import Ending, Library
from crownhead.engine.endgames.building import Solver, load_solver
from crownhead.engine.rules import FIRST_FIVE, Material
from crownhead.engine.search import LEVELS, Settings
from crownhead.engine.search.driver import Thinker

from .movers import mover
from .oracle import Oracle, random_position, with_plies_left
from .playing_on import holds, quiet_games, wins

_SETTINGS = Settings(book=False, table_bits=18)


def _near_the_limit(game: Game, plies: int) -> Game:
    return with_plies_left(game, lambda _: plies)


def agree(oracle: Oracle, chance: random.Random) -> Iterator[str]:
    """Every other position has its draw counters at random values."""
    materials = [each.material for each in oracle.library.tables if each.pieces == 3]
    for number in range(2000):
        position = random_position(oracle.library.variant, chance.choice(materials), chance)
        game = Game.from_position(position, draw_rules=chance.choice(list(DrawRules)))
        if number % 2:
            _near_the_limit(game, chance.randint(1, 12))
        faults = oracle.look_ahead_faults(game)
        yield from ("wrong" if move in faults else "agree" for move in faults | set(game.legal_moves()))


def convert(oracle: Oracle, chance: random.Random) -> Iterator[str]:
    """From the largest tables that are built, under each set of draw rules in turn."""
    most = max(each.pieces for each in oracle.library.tables)
    materials = [each.material for each in oracle.library.tables if each.pieces == most]
    attack = mover(Thinker(), replace(_SETTINGS, level=LEVELS["hard"]), Limit())
    for rules in list(DrawRules) * 100:
        game = oracle.won_game(materials, chance, rules)
        yield "won" if oracle.defend(game, attack) else f"not won: {game.start.fen()} {rules}"


def four_kings(oracle: Oracle, chance: random.Random) -> Iterator[str]:
    """Only the defender has the table."""
    load_solver()
    library = oracle.library
    attack = mover(Thinker(), replace(_SETTINGS, level=LEVELS["expert"]), Limit(nodes=500_000))
    four = Ending(library.variant, Material(men=0, kings=4, other_men=0, other_kings=1))
    library.add(Solver(four).solve([library.tables[each] for each in four.successors()]))
    for fewest_plies in [1] * 100 + [11] * 40:
        game = oracle.won_game([four.material], chance)
        while WIN - max(oracle.moves(game).values()) < fewest_plies:
            game = oracle.won_game([four.material], chance)
        yield "won" if oracle.defend(game, attack) else f"not won: {game.start.fen()}"


def play_on(oracle: Oracle, chance: random.Random) -> Iterator[str]:
    """Against table play that calls no draw, with the tables and then by search alone."""
    for name, pieces in (("tables", MAX_ENDGAME_PIECES), ("search", 0)):
        play = mover(Thinker(), replace(_SETTINGS, endgame_pieces=pieces), Limit(nodes=20_000))
        for game in quiet_games(oracle, 0, 100, chance):
            yield f"{name} held" if holds(oracle, game, play) else f"{name} lost: {game.start.fen()}"
        for game in quiet_games(oracle, 1, 100, chance):
            won = wins(oracle, _near_the_limit(game, 0), play)
            yield f"{name} won" if won else f"{name} not won"


_CHECKS = {"agree": agree, "convert": convert, "four-kings": four_kings, "play-on": play_on}


@click.command()
@click.argument("check", type=click.Choice(list(_CHECKS)))
@click.argument("variants", nargs=-1, type=click.Choice([variant.name for variant in VARIANTS]))
def main(check: str, variants: tuple[str, ...]) -> None:
    """Count the outcomes of one check, in the given variants or in all."""
    for variant in [get_variant(name) for name in variants] or FIRST_FIVE:
        outcomes = Counter(_CHECKS[check](Oracle(Library.open(variant)), random.Random(1)))
        click.echo(f"{variant.name} {dict(outcomes)}")


if __name__ == "__main__":
    main()
