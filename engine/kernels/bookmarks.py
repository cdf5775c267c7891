"""How a search that ran out of nodes goes on exactly as if it never had.

On the way out, each call leaves a bookmark with what it cannot work out again. On the way back in, each takes
its own, and skips to the call that it was in. The move lists and the lines are still in the worker.
"""

from ..compiler import Record, inline, seldom

# The calls that a position can be left in, in their order. 0 is a position that is entered afresh.
NULL_MOVE, PROBCUT, SINGULAR, FIRST_TRY, FULL_DEPTH, FULL_WINDOW = range(1, 7)


@inline
def leave_bookmark(worker: Record, call: int) -> int:
    """Returns its index in `bookmarks`."""
    index: int = worker.bookmarked
    worker.bookmarks[index].call, worker.bookmarked = call, index + 1
    return index


@inline
def leave_early_bookmark(worker: Record, call: int, data: int, table_move: int) -> None:
    """For a call before the moves are ranked. By the time it goes on, the tables may say something else."""
    mark = worker.bookmarks[leave_bookmark(worker, call)]
    mark.data, mark.table_move = data, table_move


@inline
def take_bookmark(worker: Record) -> int:
    """The call to go on with, or 0. The rest is in `bookmarks[bookmarked]` until that call is made."""
    if not seldom(worker.bookmarked):
        return 0
    worker.bookmarked -= 1
    call: int = worker.bookmarks[worker.bookmarked].call
    return call
