import random

from hypothesis import given
from hypothesis import strategies as st

from crownhead.engine import VARIANTS, Game
from crownhead.protocol.hub.numbering import Numbering
from crownhead.protocol.hub.options import Options
from crownhead.protocol.hub.server.game_reader import GameReader
from crownhead.protocol.hub.syntax import format_position


@given(st.sampled_from(VARIANTS), st.sampled_from(Numbering), st.integers(0, 2**32))
def test_resent_games_read_as_if_they_were_new(variant, numbering, seed):
    chance = random.Random(seed)
    reader, game = GameReader(Options(variant=variant, numbering=numbering)), Game(variant)
    start = chance.choice([{"start": None}, {"pos": format_position(game.start)}])
    reader.read(start)
    for _ in range(6):
        for _ in range(chance.randint(0, game.ply) // 2):
            game.undo()
        for _ in range(chance.randint(0, 8)):
            if game.legal_moves():
                game.play(chance.choice(game.legal_moves()))
        reader.read({**start, "moves": reader.write(*game.moves)})
        assert reader.game.positions == game.positions


def test_only_the_new_moves_are_replayed():
    reader = GameReader(Options())
    reader.read({"moves": "32-28 19-23"})
    earlier = reader.game.position
    reader.read({"moves": "32-28 19-23 28x19x23"})
    assert reader.game.positions[2] is earlier
