"""Which position is on show: the game's latest, an earlier one, or one in a side line under analysis."""

from __future__ import annotations

from crownhead.engine import Game, Move, Position

from ..saving.game_record import cut


class GameCursor:
    def __init__(self, game: Game) -> None:
        self._main = game
        self._side: Game | None = None
        self._ply: int | None = None
        self.branch: int | None = None
        """How many moves the side line shares with the game, if there is one."""

    @property
    def game(self) -> Game:
        """The moves that can be stepped through."""
        return self._side or self._main

    @property
    def ply(self) -> int:
        return self.game.ply if self._ply is None else self._ply

    @property
    def position(self) -> Position:
        return self.game.positions[self.ply]

    @property
    def last_move(self) -> Move | None:
        return self.game.moves[self.ply - 1] if self.ply else None

    @property
    def is_live(self) -> bool:
        """Whether this is the game's latest position."""
        return self._side is None and self._ply is None

    @property
    def in_game(self) -> bool:
        """Whether this position came up in the game itself."""
        return self.branch is None or self.ply <= self.branch

    def so_far(self) -> Game:
        return cut(self.game, self.ply)

    def show(self, ply: int) -> None:
        self._ply = None if ply >= self.game.ply else max(ply, 0)

    def return_to_game(self) -> None:
        self._side = self._ply = self.branch = None

    def explore(self, move: Move) -> None:
        """Try a move from the position on show. The game is left as it is."""
        ply = self.ply
        if self.in_game and self._main.moves[ply : ply + 1] == (move,):
            self.return_to_game()
        elif self.game.moves[ply : ply + 1] != (move,):
            self.branch = ply if self.in_game else self.branch
            self._side = self.so_far()
            self._side.play(move)
        self.show(ply + 1)

    def take_back(self) -> None:
        """Drop the side line's last move, and the side line with its first."""
        assert self._side
        self._side.undo()
        ply = self._side.ply
        if ply == self.branch:
            self.return_to_game()
        self.show(ply)
