"""Going through a game with an engine, and showing what it found."""

from .annotation import annotated
from .grading import Grade, ReviewedMove, curve, expected_result, for_side
from .multipv import best_lines
from .page import review_page
from .review import DEFAULT_LIMIT, Review
from .wording import evaluation, grades_of, method, tally

__all__ = [
    "DEFAULT_LIMIT",
    "Grade",
    "Review",
    "ReviewedMove",
    "annotated",
    "best_lines",
    "curve",
    "evaluation",
    "expected_result",
    "for_side",
    "grades_of",
    "method",
    "review_page",
    "tally",
]
