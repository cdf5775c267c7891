"""Shots, sacrifices and breakthroughs that the shipped networks find within a node limit."""

from pathlib import Path

import pytest

from crownhead.engine import Game, Limit

LINES = (Path(__file__).parent / "tactics.txt").read_text().splitlines()
CASES = [line.split() for line in LINES if not line.startswith("#")]
NODES = 50_000


@pytest.mark.parametrize(("variant", "kind", "fen", "move"), CASES)
def test_the_only_winning_move_is_found(mind, variant, kind, fen, move):
    game = Game(variant, fen)
    decision = mind.think(game, Limit(nodes=NODES), network=None)
    assert game.position.notation(decision.move) == move, f"missed the {kind}"
    assert game.position.play(decision.move).must_capture()
    assert decision.info.score.men > 0.8
