"""Plays whole games through pydraughts' `HubEngine` against random moves, and prints a report of each.

Arguments: the engine, then `variant,colour,mode` for each game. The engine plays `first` or `second`.
With 0.6 the modes are `nodes`, `move-time`, `clock` and `ponder`. With 0.5, `bot` follows lidraughts-bot.
"""

import json
import logging
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import draughts
from draughts.engine import HubEngine, Limit

IS_OLD = not hasattr(draughts, "Board")
CLOCK, INCREMENT = 3.0, 0.01
MOVE_OVERHEAD = 2.0
"""Seconds of the clock that the engine is not told about, as in lidraughts-bot's own settings."""


def rules(board):
    return board if IS_OLD else board._game


def legal_moves(board):
    if IS_OLD:
        return [draughts.Move(board, board_move=steps) for steps in board.legal_moves()[0]]
    return [move for move in board.legal_moves() if not passes_over_a_piece(board, move)]


def passes_over_a_piece(board, move):
    """pydraughts lets a Turkish king do that in a plain move, and the engine rightly refuses it."""
    if board.variant != "turkish" or move.has_captures:
        return False
    low, high = sorted(map(int, move.hub_move.split("-")))
    step, fen = 8 if high - low >= 8 else 1, rules(board).get_fen()
    cells = "".join(fen[at : at + 8] for at in range(57, 0, -8))
    return any(cells[square - 1] != "e" for square in range(low + step, high, step))


def push(board, move):
    board.push(move.board_move if IS_OLD else move)


class TimedEngine(HubEngine):
    """Changes nothing that is sent or read. It notes when the last `done` came."""

    def go(self, *arguments, **limits):
        self.asked = time.perf_counter()
        answer = super().go(*arguments, **limits)
        self.answered = time.perf_counter()
        return answer


class Player:
    def __init__(self, command, variant, mode):
        self.engine = TimedEngine([command, "hub"])
        self.mode, self.clock = mode, CLOCK
        self.thread, self.pondering = ThreadPoolExecutor(1), None
        self.report = {"hits": 0, "misses": 0, "lowest clock": CLOCK}
        if mode == "bot":
            name = "normal" if variant == "standard" else variant
            options = {"book-ply": 20, "tt-size": 23, "bb-size": 0, "variant": name, "initial-time": CLOCK}
        else:
            options = {"variant": variant, "numbering": "pydraughts"}
        self.engine.configure(options)
        if mode != "move-time":
            self.engine.init()

    def limit(self, board):
        if self.mode == "nodes":
            return Limit(nodes=2000)
        if self.mode == "move-time" or (self.mode == "bot" and len(board.move_stack) < 2):
            return Limit(movetime=0.03)
        return Limit(time=max(0, self.clock - MOVE_OVERHEAD), inc=INCREMENT)

    def move(self, board, *, expected):
        hit_at = self.end_pondering(hit=expected)
        result = self.pondering.result() if hit_at else self.engine.play(board, self.limit(board), False)
        self.pondering = None
        assert "score" in result.info, "lidraughts-bot reads a move with no score as a win"
        if self.mode not in ("move-time", "nodes"):
            self.clock -= self.engine.answered - max(hit_at or 0, self.engine.asked)
            self.report["lowest clock"] = min(self.report["lowest clock"], self.clock)
            self.clock += INCREMENT
        return result

    def ponder(self, board, reply):
        ahead = board.copy()
        push(ahead, reply)
        if self.mode in ("ponder", "bot") and not ahead.is_over():
            asked = self.engine.asked
            self.pondering = self.thread.submit(self.engine.play, ahead, self.limit(ahead), True)
            while self.engine.asked == asked or self.engine._last_sent != "go ponder":
                time.sleep(0.002)

    def end_pondering(self, *, hit):
        """Returns the time of the hit, if it is one."""
        if self.pondering is None:
            return None
        self.report["hits" if hit else "misses"] += 1
        if hit:
            hit_at = time.perf_counter()
            self.engine.ponderhit()
            return hit_at
        self.engine.stop()
        self.pondering.result()
        return None


def play(command, variant, colour, mode):
    chance = random.Random(variant + colour)
    board = draughts.Game(variant) if IS_OLD else draughts.Board(variant)
    player, positions, reply, expected = Player(command, variant, mode), [rules(board).get_fen()], None, False
    while not board.is_over() and len(positions) < 400:
        if len(positions) % 2 == (colour == "first"):
            result = player.move(board, expected=expected)
            push(board, result.move)
            if reply := result.ponder:
                player.ponder(board, reply)
        else:
            move = reply if reply and chance.random() < 0.2 else chance.choice(legal_moves(board))
            expected = bool(reply) and move.hub_move == reply.hub_move
            push(board, move)
        positions.append(rules(board).get_fen())
    player.end_pondering(hit=False)
    player.engine.quit()
    with player.engine.p as process:
        assert process.wait(30) == 0
    return {"variant": variant, "over": board.is_over(), "positions": positions, **player.report}


if __name__ == "__main__":
    # The client only logs an `error`, or anything on the engine's stderr. This puts it on our stderr.
    logging.basicConfig(level=logging.WARNING)
    for game in sys.argv[2:]:
        print(json.dumps(play(sys.argv[1], *game.split(","))))
