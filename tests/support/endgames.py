"""Random endgames, their values by the tables, and games against perfect defence."""

from functools import cache

from crownhead.engine import Game, Piece, Position, Side
from crownhead.engine.endgames.ending import endings
from crownhead.engine.endgames.library import Library
from crownhead.engine.rules.draws import Material
from crownhead.engine.rules.game import draw_counters
from crownhead.engine.search.driver.table_root import table_lines
from crownhead.engine.search.driver.worker import Worker, load_search


def ending(variant, name):
    return next(each for each in endings(variant, 8) if each.name == name)


def random_position(variant, material, chance):
    """Either colour may have the first half of the material, and either may be to move."""
    first = chance.choice(list(Side))
    kinds = [Piece(first), Piece(first, True), Piece(first.opponent), Piece(first.opponent, True)]
    pieces = {}
    for piece, count in zip(kinds, Material(*material), strict=True):
        barred = () if piece.king else variant.crowning_squares(piece.side)
        free = [square for square in variant.board.squares if square not in pieces and square not in barred]
        pieces |= dict.fromkeys(chance.sample(free, count), piece)
    return Position.from_pieces(pieces, chance.choice(list(Side)), variant)


def with_plies_left(game, left):
    """Set each counter that runs so that it allows just `left(rule)` more plies."""
    counters = tuple(
        plies if plies is None else max(2 * rule.moves - left(rule), 0) for rule, plies in draw_counters(game)
    )
    game._plies[-1] = game._plies[-1]._replace(counters=counters)
    return game


class Oracle:
    """The tables' scores, with no search. Each is in the search's units."""

    def __init__(self, library):
        load_search()
        self.library, self._workers = library, {}

    def moves(self, game):
        """Each move's score, best first."""
        if game.draw_rules not in self._workers:
            self._workers[game.draw_rules] = Worker(game.variant, game.draw_rules)
        worker = self._workers[game.draw_rules]
        self.library.lend(worker, game.draw_rules)
        worker.set_root(game)
        return {line.moves[0]: line.score for line in table_lines(worker, 0)}

    def result(self, game):
        """1, 0 or -1 for the side to move. The plain rules decide whether the game is over."""
        if outcome := game.outcome():
            return -1 if outcome.winner else 0
        return sign(next(iter(self.moves(game).values())))

    def won_game(self, materials, chance, draw_rules="official"):
        """A random quiet position that the side to move wins."""
        while True:
            position = random_position(self.library.variant, chance.choice(materials), chance)
            game = Game.from_position(position, draw_rules=draw_rules)
            if not position.must_capture() and self.result(game) == 1:
                return game

    def defend(self, game, attack):
        """Play to the end, with `attack(game)` for the side to move, and say whether that side wins."""
        attacker = game.turn
        while not game.outcome():
            game.play(attack(game) if game.turn is attacker else next(iter(self.moves(game))))
        return game.outcome().winner is attacker

    def look_ahead_faults(self, game):
        """The moves whose stored results do not follow from the plain generator's replies to them."""
        scores = self.moves(game)
        faults = set(scores) ^ set(game.legal_moves())
        for move in game.legal_moves():
            game.play(move)
            if sign(scores[move]) != -self.result(game):
                faults.add(move)
            game.undo()
        return faults


def sign(number):
    return (number > 0) - (number < 0)


@cache
def shipped_oracle(variant):
    """Tests have an empty data folder, so these are the shipped tables."""
    return Oracle(Library.open(variant))
