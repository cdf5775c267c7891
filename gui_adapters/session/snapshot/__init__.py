"""What a view draws, as frozen plain data. Each module defines a part, and reads it from the state."""

from .board import ArrowKind, BoardArrow, BoardSnapshot, SetupSnapshot, SquareMark, SquareSnapshot
from .game import ClockSnapshot, ListedMove, MovesSnapshot, ResultSnapshot, Seat
from .lists import GameListSnapshot, ScoresSnapshot
from .study import AnalysisSnapshot, BestLine, ReviewSnapshot
from .tree import PracticeSnapshot, StudySnapshot, TreeRow, TreeSnapshot, TreeWord
from .whole import Snapshot, take_snapshot

__all__ = [
    "AnalysisSnapshot",
    "ArrowKind",
    "BestLine",
    "BoardArrow",
    "BoardSnapshot",
    "ClockSnapshot",
    "GameListSnapshot",
    "ListedMove",
    "MovesSnapshot",
    "PracticeSnapshot",
    "ResultSnapshot",
    "ReviewSnapshot",
    "ScoresSnapshot",
    "Seat",
    "SetupSnapshot",
    "Snapshot",
    "SquareMark",
    "SquareSnapshot",
    "StudySnapshot",
    "TreeRow",
    "TreeSnapshot",
    "TreeWord",
    "take_snapshot",
]
