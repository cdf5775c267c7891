"""Plays a game with each colour through py-draughts' `HubEngine`, and prints a report of each."""

import json
import random
import sys

from draughts import StandardBoard
from draughts.engines.hub import HubEngine, board_to_hub_position
from loguru import logger


def play(command, *, first, **limit):
    chance, board = random.Random(first), StandardBoard()
    positions = [board_to_hub_position(board)]
    with HubEngine(command, init_timeout=60, **limit) as engine:
        engine.new_game()
        assert engine.ping()
        while not board.game_over:
            ours = len(positions) % 2 == first
            board.push(engine.get_best_move(board) if ours else chance.choice(list(board.legal_moves)))
            positions.append(board_to_hub_position(board))
    return {"variant": "international", "over": board.game_over, "positions": positions}


if __name__ == "__main__":
    logger.remove()
    print(json.dumps(play(sys.argv[1], first=True, time_limit=0.03)))
    print(json.dumps(play(sys.argv[1], first=False, depth_limit=4)))
