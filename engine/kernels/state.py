"""The one record that holds a search thread's whole state, and the limits of its buffers.

A position is four integers: `own` and `other` are the bitboards of the side to move and its opponent,
`kings` marks the kings of both, and `side` is 0 for White and 1 for Black.
"""

from dataclasses import fields

import numpy as np

from ..compiler import layout, viewer
from ..constants import WIN
from ..rules.draws import MATERIAL_CEILING, PROGRESS_KINDS
from ..search.tuning import Tuning

MAX_PLY = 128
MAX_MOVES = 100_000
"""Captures are listed only below this index, which all the positions of a line share. See `overflowed`."""
MAX_QUIET_MOVES = 256
"""For one position: at most four for each empty square. Every ply has this much room past `MAX_MOVES`."""
FOLLOWED_JUMPS = 1 << 14
"""Places in the hash table of the jumps that one king's capture has been through."""
MAX_CAPTURE_BRANCHES = 1024
"""Each of at most 20 jumps in a row leaves at most 4 directions of 8 landing squares to come back to."""
MAX_DRAWN_KEYS = 512
MOST_VICTIMS = 32
"""No side has more pieces."""
JUMP_WAYS = 8
"""Directions of capture. The first half lead to lower bits, and the rest are their opposites, last first."""
KING = 2
"""The tables of jumps are for White's men, Black's men, and kings."""
SLIDES_BITS = 8
RARE_RULES = ("ranks_captures", "unusual_jumps", "stuck_wins", "crowning_wins", "most_slides")
"""Fields of `rules` that are 0 in most variants. The hot path reads them, and the slides, through `rare`."""

# Scores are for the side to move. Evaluations are in units of which LOGIT multiplies the odds of a win by e.
LOGIT = 100
MAX_EVALUATION = 4000
INFINITY = WIN + 1
FADING_PLIES = 64
"""After this many plies of shuffling, an evaluation has faded to half."""

# Which draws a search does without, as if nobody called them and the game went on.
WAIVE_NOTHING, WAIVE_COUNTERS, WAIVE_ALL = range(3)

# A move is one integer: origin and target bit, whether it crowns, whether it offers a capture, where in
# `taken` its captured pieces are (0, which holds none, for a quiet move), and in the high half its rank.
TARGET_SHIFT = 6
SQUARES_MASK = 0xFFF
CROWNS_SHIFT = 12
OFFERS_SHIFT = 13
TAKEN_SHIFT = 14
TAKEN_MASK = 0x3FFFF
RANK_SHIFT = 32
MOVE_MASK = 0xFFFFFFFF

BANK_UNITS = 256
"""The network's hidden units come in banks of so many for each side's view of the board."""
MOST_BANKS = 4
BANDS = 12
"""Of the number of pieces on the board."""
STAGES = 4
"""A network has this many or one. Each is a run of bands with hidden weights of its own."""
KINDS = 4
"""Seen from one side: its man, the other's man, its king, the other's king."""
KIND_ROWS = 65
"""One for each bit, and one of zeros that stands for no piece."""
STAGE_ROWS = KINDS * KIND_ROWS
"""Kind by kind. Were a square's rows together, the men's would crowd into half of a cache's sets."""
LARGEST_LEAD = 2
LEADS = 2 * LARGEST_LEAD + 1
KING_CASES = 4
"""Neither side has a king, the mover has, the opponent has, or both have."""
HEAD_PARTS = BANDS + LEADS + KING_CASES
"""The output weights are the sum of one part for the band, one for the lead, and one for the kings."""
HEADS = BANDS * LEADS * KING_CASES
ACTIVATION_ONE = 255
OUTPUT_SHIFT = 32

REDUCTION_DEPTHS = 64
REDUCTION_MOVES = 32
"""The size of the table of late move reductions. Its last row and column serve for all beyond."""
LOCAL_ENTRIES = 1 << 14
"""With the network's weights, these fit in a core's second-level cache."""

_int = np.int64

# Directions 0 and 1 lead to lower bits by `long_step` and `short_step`; 3 and 2 are their opposites.
RULES = layout(
    squares=_int,
    pieces_a_side=_int,
    long_step=_int,
    short_step=_int,
    sideways_step=_int,
    must_take_most=_int,
    stops_on_far_row=_int,
    crowned_on_far_row=_int,
    captured_leave=_int,
    ranks_captures=_int,
    unusual_jumps=_int,  # More than four directions, or men that spare kings.
    men_are_unusual=_int,  # Whether those two matter even with no king on the board.
    stuck_wins=_int,
    crowning_wins=_int,  # All bits or none, like `captured_leave` and `men_spare_kings`.
    most_slides=_int,  # 0 for no limit.
    far_row=(_int, 2),
    man_steps=(_int, (2, 4)),
    man_jumps=(_int, (2, 4)),
    man_victims=(_int, (2, 64, 2)),
    king_reach=(_int, (64, 4)),
    king_sight=(_int, (64, 4)),
    direction=(np.int8, (64, 64)),
    # The rest serves `ranked_captures.py`.
    men_spare_kings=_int,
    halts_behind_king=_int,
    piece_rank=_int,
    king_rank=_int,
    by_king_rank=_int,
    order_rank=_int,
    jump_step=(_int, JUMP_WAYS // 2),
    jumpers=(_int, (2, JUMP_WAYS)),
    jump_reach=(_int, (KING + 1, 64, JUMP_WAYS)),
    jump_sight=(_int, (KING + 1, 64, JUMP_WAYS)),
    jump_way=(np.int8, (64, 64)),
)

# Each draw rule has one byte of a counter word, so that all of them advance in one addition.
DRAWS = layout(
    most_pieces_without_kings=_int,
    long_diagonal=_int,
    needs_long_diagonal=_int,
    immediate=_int,
    limit_bias=_int,
    near_bias=_int,
    kept=(_int, PROGRESS_KINDS),
    applying=(_int, (MATERIAL_CEILING + 1,) * 4),
)

# The weights of one bank, which all threads share.
BANK = layout(
    heads=(np.int16, (HEADS * 2, 2 * BANK_UNITS)),
    inputs=(np.int16, (STAGES * STAGE_ROWS, 2 * BANK_UNITS)),
)
SUM_ROWS = MAX_PLY + 1 + STAGES

NETWORK = layout(
    # For each ply and then each stage: the hidden units' sums, bank after bank, and the white, black and
    # crowned pieces and the stage that they are for.
    sums=(np.int16, (MOST_BANKS * SUM_ROWS, 2 * BANK_UNITS)),
    boards=(_int, (SUM_ROWS, 4)),
    banks=_int,
    further_banks=_int,
    man_value=_int,
    king_bonus=_int,
    output_scale=(_int, HEADS),
    band=(np.int8, 65),
    stage=(np.int8, 65),
    head_bias=(_int, HEADS),
)

TUNING = layout(
    **{constant.name: _int for constant in fields(Tuning)},
    reductions=(np.int16, (REDUCTION_DEPTHS, REDUCTION_MOVES)),
)

FRAME = layout(
    first_move=_int,
    progress=_int,
    reversible=_int,
    applying=_int,
    counters=_int,
    key=_int,
    excluded=_int,
    summed_ply=_int,  # The nearest ply at or above this one whose position the network has summed.
    counted=_int,  # Each side's king whose slides are being counted.
    slides=_int,  # The mover's count, and `SLIDES_BITS` higher the opponent's.
    barred=_int,  # The mover's king that may only capture. To list steps, count it as the opponent's.
    slides_key=_int,
)

BOOKMARK = layout(
    **dict.fromkeys(("call", "index", "alpha", "best"), _int),
    **dict.fromkeys(("best_move", "depth", "extension", "line_length", "forcing_from"), _int),
    **dict.fromkeys(("data", "table_move"), _int),  # Before the moves are ranked.
    **dict.fromkeys(("floor", "beta", "window"), _int),  # The root's.
)

WORKER = layout(
    nodes=_int,
    node_limit=_int,
    aborted=_int,
    bookmarked=_int,
    leaves=_int,
    leaf_plies=_int,
    overflowed=_int,  # A capture found no room in `moves`, so no result may be trusted.
    long_walks=_int,
    long_walk_jumps=_int,  # Work of the capture generator that `nodes` does not show.
    table=_int,
    table_mask=_int,
    age=_int,
    has_company=_int,  # Whether other threads search the same root. It too is read through `rare`.
    endgames=_int,
    endgame_pieces=_int,
    wdl=_int,
    wdl_pieces=_int,
    rule_set=_int,
    own=_int,
    other=_int,
    kings=_int,
    side=_int,
    root_move_count=_int,
    line=_int,
    completed_depth=_int,
    best_score=_int,
    best_depth=_int,
    best_length=_int,
    drawn_count=_int,
    history_key=_int,  # Of all the `drawn_keys`: a result from before a repetition may not hold after it.
    waived=_int,
    met_draw_rule=_int,  # Whether a rule, and not the pieces, has decided any position of this search.
    resumes=_int,  # Whether `deepen` is to go on from the bookmarks.
    tuning=TUNING,
    rules=RULES,
    frames=(FRAME, MAX_PLY + 2),
    network=NETWORK,
    # By side, whether it was threatened, whether the move offers a capture, and the move's squares.
    history=(np.int16, (2 * 2 * 2, SQUARES_MASK + 1)),
    local=(_int, (LOCAL_ENTRIES, 2)),
    branches=(_int, (MAX_CAPTURE_BRANCHES, 4)),
    drawn_keys=(_int, MAX_DRAWN_KEYS),
    line_length=(_int, MAX_PLY + 2),
    lines=(_int, (MAX_PLY + 2, MAX_PLY + 2, 2)),
    draws=DRAWS,
    moves=(_int, MAX_MOVES + (MAX_PLY + 2) * MAX_QUIET_MOVES),
    taken=(_int, MAX_MOVES + (MAX_PLY + 2) * MAX_QUIET_MOVES),
    followed=(_int, (FOLLOWED_JUMPS, 2)),
    # Each call is a ply further on or has less depth, which starts at no more than `MAX_PLY`.
    bookmarks=(BOOKMARK, 2 * MAX_PLY + 2),
)

worker_at = viewer(WORKER)
