"""The samples behind docs/endgames.md, which are too large for the tests.

python -m tests.engine.endgames.measure agree|convert|four-kings|play-on [VARIANT ...]
"""

import random
import sys
from collections import Counter

from crownhead.engine import VARIANTS, DrawRules, Game, Limit, get_variant
from crownhead.engine.endgames.building.solver import Solver, load_solver
from crownhead.engine.endgames.library import Library
from crownhead.engine.kernels.state import WIN
from tests.support.endgames import Oracle, ending, random_position, with_plies_left
from tests.support.playing_on import holds, quiet_games, wins
from tests.support.thinking import INSTALLED, Mind, installed


def agree(oracle, chance):
    """Every other position has its draw counters at random values."""
    materials = [each.material for each in oracle.library.tables if each.pieces == 3]
    for number in range(2000):
        position = random_position(oracle.library.variant, chance.choice(materials), chance)
        game = Game.from_position(position, draw_rules=chance.choice(list(DrawRules)))
        if number % 2:
            left = chance.randint(1, 12)
            with_plies_left(game, lambda _, left=left: left)
        faults = oracle.look_ahead_faults(game)
        yield from ("wrong" if move in faults else "agree" for move in faults | set(game.legal_moves()))


def convert(oracle, chance):
    """From the largest tables that are built, under each set of draw rules in turn."""
    most = max(each.pieces for each in oracle.library.tables)
    materials = [each.material for each in oracle.library.tables if each.pieces == most]
    attack = installed(Mind(None), "hard")
    for rules in list(DrawRules) * 100:
        game = oracle.won_game(materials, chance, rules)
        yield "won" if oracle.defend(game, attack) else f"not won: {game.start.fen()} {rules}"


def four_kings(oracle, chance):
    """Only the defender has the table."""
    load_solver()
    library, attack = oracle.library, installed(Mind(None), "expert", Limit(nodes=500_000))
    four = ending(library.variant, "4k-1k")
    library.add(Solver(four).solve([library.tables[each] for each in four.successors()]))
    for fewest_plies in [1] * 100 + [11] * 40:
        game = oracle.won_game([four.material], chance)
        while WIN - max(oracle.moves(game).values()) < fewest_plies:
            game = oracle.won_game([four.material], chance)
        yield "won" if oracle.defend(game, attack) else f"not won: {game.start.fen()}"


def play_on(oracle, chance):
    """Against table play that calls no draw, with the tables and then by search alone."""
    mind = Mind(None)
    for name, pieces in (("tables", 8), ("search", 0)):

        def play(game, pieces=pieces):
            return mind.think(game, Limit(nodes=20_000), **INSTALLED | {"endgame_pieces": pieces}).move

        for game in quiet_games(oracle, 0, 100, chance):
            yield f"{name} held" if holds(oracle, game, play) else f"{name} lost: {game.start.fen()}"
        for game in quiet_games(oracle, 1, 100, chance):
            won = wins(oracle, with_plies_left(game, lambda _: 0), play)
            yield f"{name} won" if won else f"{name} not won"


if __name__ == "__main__":
    measure = {"agree": agree, "convert": convert, "four-kings": four_kings, "play-on": play_on}[sys.argv[1]]
    for variant in map(get_variant, sys.argv[2:] or VARIANTS):
        print(
            variant.name, dict(Counter(measure(Oracle(Library.open(variant)), random.Random(1)))), flush=True
        )
