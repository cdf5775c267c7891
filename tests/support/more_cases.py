"""Known answers for the variants after the first five, in the forms of `cases.py`."""

# From rhalbersma/dctl and Scan 3.1.
# fmt: off
MORE_PERFT = [
    ("frisian", None,
     [9, 81, 658, 3874, 21265, 102431, 540126, 2825779, 15605069, 85817725, 491186430]),
    ("frisian", "W:WK46,36:B15",
     [10, 10, 116, 214, 2200, 2936, 10135, 17459, 146483, 210170, 1636781]),
    ("frisian", "W:WK46,31,33,38,45:BK4,7,12,14,19,20",
     [11, 43, 237, 2163, 12411, 98722, 571145, 4038861]),
    ("frysk", None,
     [9, 81, 657, 5329, 41829, 328329, 2572197, 20147712]),
    ("killer", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
     [14, 55, 1168, 5165, 84326, 573965, 8476150, 78944517]),
    ("killer", "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38",
     [6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88043, 377339, 1908829, 9850540]),
    ("breakthrough", "W:W11,13,24,32,37:B14,19,27,38,40",
     [2, 4, 32, 172, 862, 3911, 18161, 78253]),
    ("losing", "W:W11,13,24,32,37:B14,19,27,38,40",
     [2, 4, 32, 172, 870, 4625, 24700, 139993]),
    ("italian", None,
     [7, 49, 302, 1469, 7361, 36473, 177532, 828783, 3860875, 17761384, 81647058, 367911475]),
    ("italian", "W:W17,18,20,22,23,24,26,27,30:B1,3,5,6,9,11,14,15,16",
     [5, 13, 42, 107, 360, 1099, 3736, 12495, 43686, 164173, 628666]),
    ("italian", "B:WK6,17,20,21,22,30:B1,3,5,9,25,28",
     [6, 47, 271, 1916, 10810, 73137, 389809, 2469050]),
    ("italian", "W:W8,9,K12,17,20,K27,K28:B4,K11,K13,14,K19,21,24",
     [13, 112, 828, 6756, 46241, 368908, 2468110]),
    ("spanish", None,
     [7, 49, 302, 1469, 7361, 36473, 177532, 828783, 3860866, 17743464, 81383200, 365728331]),
    ("portuguese", None,
     [7, 49, 302, 1469, 7361, 36473, 177532, 828783, 3860866, 17743464, 81383200, 365728331]),
    ("spanish", "W:WK5,K6,13,16,K21,24,25:B9,12,K14,19,K20,K22,29",
     [4, 8, 30, 239, 1892, 14011, 112375]),
    ("pool", None,
     [7, 49, 302, 1469, 7482, 37986, 190146, 929896, 4570534, 22435955, 110833952]),
    ("pool", "W:W8,9,K12,17,20,K27,K28:B4,K11,K13,14,K19,21,24",
     [6, 36, 167, 650, 3105, 14718, 112725]),
    ("czech", None,
     [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963671, 18368918, 84967210, 386262109]),
    ("czech", "W:W8,9,K12,17,20,K27,K28:B4,K11,K13,14,K19,21,24",
     [3, 11, 37, 258, 1313, 5958, 55635]),
]
# fmt: on

MORE_POSITIONS = [
    # A man captures along a rank or a file; the neighbour there is the next dark square.
    ("frisian", "W:W28:B18,27", {"28x8x18", "28x26x27"}),
    # A king captures along a rank, from afar, and may land anywhere behind.
    ("frisian", "W:WK26:B28", {"26x29x28", "26x30x28"}),
    # A king is worth more than a man.
    ("frysk", "W:W28:B27,K29", {"28x30x29"}),
    # Two men are worth more than a king.
    ("frisian", "W:W28:B7,18,K29", {"28x6x7x18"}),
    # Two kings are worth more than three men.
    ("frisian", "W:W46,50:B9,K16,20,K36,40", {"46x6x16x36"}),
    # Three kings are worth more than five men.
    ("frisian", "W:W46,50:BK7,14,K16,20,29,33,K36,40", {"46x8x7x16x36"}),
    # At equal value the king must capture.
    ("frisian", "W:WK6,35:B7,34", {"6x8x7", "6x9x7", "6x10x7"}),
    # Three pieces round a triangle, back to the start, by two routes: one move.
    ("frisian", "W:W28:B18,22,23", {"28x28x18x22x23"}),
    # On the far row in mid-capture a man goes on as a man, and is crowned only at the end.
    ("frisian", "W:W12:B4,8,20", {"12x5x4x8"}),
    # A king that has slid three times running must rest; the other king may move.
    (
        "frisian",
        "W:WK36,45,K49:B17:+0+336",
        {"45-40", "49-16", "49-21", "49-27", "49-32", "49-35", "49-38", "49-40", "49-43", "49-44"},
    ),
    # A resting king must still capture.
    ("frisian", "W:WK36,50:B18:+0+336", {"36x4x18", "36x9x18", "36x13x18"}),
    # No limit for a side with no men: this is after three slides.
    (
        "frisian",
        "W:WK36:B17:+0+0",
        {"36-4", "36-9", "36-13", "36-18", "36-22", "36-27", "36-31", "36-41", "36-47"},
    ),
    # After taking a king last, a king stops right behind it.
    ("killer", "W:WK46:BK28", {"46x23x28"}),
    # A king taken earlier in the move restricts nothing.
    ("killer", "W:WK46:B12,K37", {"46x1x12x37", "46x7x12x37"}),
    # A loop in either direction: only the route that ends on a man may slide on, so 47 is not reached.
    ("killer", "W:WK42:B27,28,37,K38", {"42x42x27x28x37x38", "42x48x27x28x37x38"}),
    # A capture is compulsory even when crowning would win.
    ("breakthrough", "W:W6,28:B33", {"28x39x33"}),
    # A king is on the board: White has won.
    ("breakthrough", "B:WK1,28:B20", set()),
    # Blocked: White has won.
    ("losing", "W:W46:B37,41", set()),
    # A man cannot take a king, so it stops short of one.
    ("italian", "W:W29:BK18,26", {"29x22x26"}),
    # The most pieces come before everything else.
    ("italian", "W:WK24,29:B18,K20,26", {"29x13x18x26"}),
    # At an equal count the king must capture.
    ("italian", "W:WK24,29:B20,26", {"24x15x20"}),
    # Then the most kings.
    ("italian", "W:WK22:B18,K19", {"22x15x19"}),
    # Then the earliest king.
    ("italian", "W:WK22:BK10,12,18,K19", {"22x8x12x19"}),
    # The first kings tie, so the second decides.
    ("italian", "W:WK2:BK5,K6,13,K15,K21,23", {"2x27x6x15x23"}),
    # At an equal count, the most kings; a man may take a king.
    ("spanish", "W:W11:BK14,15", {"11x18x14"}),
    # Two men come before one king.
    ("spanish", "W:W11:BK14,15,23", {"11x27x15x23"}),
    # A king has no priority over a man.
    ("spanish", "W:W4,K9:B7,13", {"4x11x7", "9x18x13", "9x22x13", "9x27x13", "9x31x13"}),
    # Men do not capture backward, and crowning ends the move.
    ("portuguese", "W:W9,23:B5,26,27", {"23x30x27"}),
    # A man passes the far row, must go on, and stays a man.
    ("pool", "W:W11:B6,7", {"11x9x6x7"}),
    # Any capture may be chosen, and a new king does not go on.
    ("pool", "W:W9,28:B6,11,16,24", {"9x2x6", "28x12x16x24"}),
    # A king must land where it can capture on.
    ("pool", "W:WK29:B19,22", {"29x24x19x22", "29x28x19x22"}),
    # A king must capture before a man, even if it takes fewer.
    ("czech", "W:WKf6,b4:Ba7,e7,c5", {"11x2x7"}),
]
