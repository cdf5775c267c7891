"""Known answers that every move generator must give."""

# (variant, FEN or None for the start, leaves from depth 1), with equal routes merged. The figures are
# from rhalbersma/dctl, and for Turkish from kish after merging routes.
# fmt: off
PERFT = [
    ("american", None,
     [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388617999]),
    ("international", None,
     [9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423, 258895763, 1665861398]),
    ("russian", None,
     [7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586, 22444032, 110917189]),
    ("brazilian", None,
     [7, 49, 302, 1469, 7473, 37628, 187302, 907830, 4431766, 21560022, 105491257]),
    ("turkish", None,
     [8, 64, 708, 7538, 85090, 931312, 10782308, 123285642, 1454012156]),
    ("international", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
     [14, 55, 1168, 5432, 87195, 629010, 9041010, 86724219]),
    ("international", "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38",
     [6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88050, 377436, 1910989]),
    ("international", "W:W6,7,8,9,10:B41,42,43,44,45",
     [9, 81, 795, 7578, 86351, 936311, 11448262, 138362698]),
]
# fmt: on

# (variant, FEN, every legal move in Hub notation, or only how many there are)
POSITIONS = [
    # Crowned in mid-capture, and must go on as a king.
    ("russian", "W:Wh6:Bg7,c5,d2", {"12x31x8x14x26"}),
    # Same start and end, different pieces taken.
    (
        "russian",
        "W:We3,g3,h4,a5,b2,h2,a3,Kf8:Bc5,e5,g5,g7,h8",
        {"20x9x14x15x16", "3x17x14", "3x17x8x14x15x16"},
    ),
    # A king must land where it can capture on.
    ("russian", "B:W12,17,19,23,25,27,29:B1,3,4,7,8,10,11,K13,14", {"13x15x17x19x27", "14x30x17x25"}),
    # The Russian position: here the move ends on the far row.
    ("brazilian", "W:Wh6:Bg7,c5,d2", {"12x3x8"}),
    # 4x15 is ambiguous.
    ("international", "W:WK4:B13,32,37,20", {"4x15x13x20x32", "4x15x13x20x37"}),
    # Passes the far row and stays a man.
    ("international", "W:W13:B7,8", {"13x11x7x8"}),
    # A backward capture is compulsory.
    ("international", "W:W28:B33", {"28x39x33"}),
    # A capture that ends where it began, by two routes: one move.
    ("international", "W:WK2:B7,8,17,18", {"2x2x7x8x17x18"}),
    # No move to its own square.
    (
        "international",
        "W:WK46:B1",
        {"46-10", "46-14", "46-19", "46-23", "46-28", "46-32", "46-37", "46-41", "46-5"},
    ),
    # Crowning ends the move.
    ("american", "B:W26,27:B22", {"22x31x26"}),
    # Kings step, they do not fly.
    ("american", "W:WK29:B1", {"29-25"}),
    # Men do not capture backward.
    ("american", "W:W18:B22", {"18-14", "18-15"}),
    # A shorter capture may be chosen.
    ("american", "W:W22,28:B10,18,24", {"22x6x10x18", "28x19x24"}),
    # No 180-degree turn.
    ("turkish", "W:WKd4:Bb4,f4", {"36x33x34", "36x39x38", "36x40x38"}),
    # Not a king until the move ends.
    ("turkish", "W:Wd6:Bd7,b8", {"20x4x12"}),
    # Goes on along the far row as a man.
    ("turkish", "W:Wd6:Bd7,c8", {"20x2x3x12"}),
    # Very many routes; must stay quick and inside its buffers.
    ("turkish", "W:WKd2:Bb8,f8,a7,d7,e6,h6,c5,g5,a4,f4,h4,b3,d3,g3,c2,e2", 61),
    # A long move list.
    ("turkish", "W:WKd8,Kh8,Ka7,Kg7,Kb6,Kh6,Kc5,Kh5,Ka4,Kf4,Ke3,Ka2,Kh2,Kb1,Kd1,Kg1:BKa8", 145),
    # A long move list.
    (
        "international",
        "W:WK1,K2,K3,K4,K6,K10,K15,K16,K18,K25,K26,K34,K35,K36,K45,K46,K47,K48,K49,K50:BK5",
        116,
    ),
    # No pieces: lost.
    ("international", "B:W50:B", set()),
]

# Turkish positions found by hill-climbing: a million routes, and 1,219 different captures.
MANY_ROUTES = "W:WKd7:BKc8,Kc7,Kf7,Ka6,Kb6,Kd6,Ke6,Kg6,Kc5,Kh5,Kf4,Kc3,Kb2,Kg2,Kc1,Kf1"
MANY_CAPTURES = (
    "W:WKa8,Kb8,Kd8,Kb7,Kc7,Kd7,Kg7,Ka6,Ka5,Ka4,Kc4,Kd4,Ka3,Ka2,Ka1,Kg1"
    ":BKg8,Ke7,Kf7,Kh7,Kd6,Kg6,Kc5,Kg5,Kb4,Ke4,Kd3,Kg3,Kd2,Kg2,Kd1,Kf1"
)
