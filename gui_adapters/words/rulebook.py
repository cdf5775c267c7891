"""Each variant's rules in words, written from its record, and a few tips."""

from crownhead.engine import DrawRules, Variant
from crownhead.engine.rules import Direction, FarRow

_FAR_ROW = {
    FarRow.CROWNED_AND_STOPS: "A man that reaches it by a jump is crowned, and the move ends there.",
    FarRow.CROWNED_AND_GOES_ON: "A man that reaches it in mid-capture is crowned and jumps on as a king.",
    FarRow.GOES_ON_AS_A_MAN: (
        "A man that reaches it in mid-capture jumps on as a man, and is crowned only if the move ends there."
    ),
}


def summary(variant: Variant) -> str:
    """What sets the variant apart, in a line."""
    size = variant.board.size
    traits = [f"{size}×{size}", "flying kings" if variant.flying_kings else "short kings"]
    if not variant.board.dark_only:
        traits.append("straight moves")
    else:
        traits.append("take the most" if variant.must_take_most else "any capture")
    return ", ".join(traits)


def rules(variant: Variant) -> dict[str, str]:
    """Paragraphs by their headings."""
    board = variant.board
    squares = "the dark squares" if board.dark_only else "all the squares"
    return {
        "The board": (
            f"Each side has {variant.pieces_a_side} men, and plays on {squares} of a board of "
            f"{board.size} by {board.size}. {variant.first_to_move.title()} moves first."
        ),
        "Moving": f"A man moves one square {_directions(variant.man_steps)}.",
        "Capturing": _capturing(variant),
        "Kings": _kings(variant),
        "Winning": "You win when your opponent has no piece left, or no move.",
        "Casual draws": _draws(variant, DrawRules.CASUAL),
        "Official draws": _draws(variant, DrawRules.OFFICIAL),
    }


def _directions(directions: tuple[Direction, ...]) -> str:
    backwards = any(rows > 0 for rows, _ in directions)
    if all(rows and columns for rows, columns in directions):
        return "diagonally, forwards or backwards" if backwards else "diagonally forwards"
    return "forwards, backwards or sideways" if backwards else "forwards or sideways"


def _capturing(variant: Variant) -> str:
    choice = "you must take the most pieces" if variant.must_take_most else "you may choose any of them"
    leaving = (
        "Each piece leaves the board as it is jumped, but you may not turn straight back between two jumps."
        if variant.captured_leave_at_once
        else "Jumped pieces leave the board when the move is over, and none can be jumped twice."
    )
    return (
        f"A man captures by jumping over an enemy piece to the empty square behind it, "
        f"{_directions(variant.man_jumps)}. If you can capture you must, and the piece jumps on for as long "
        f"as it can. When there are several captures, {choice}. {leaving}"
    )


def _kings(variant: Variant) -> str:
    directions = _directions(variant.king_directions)
    power = (
        f"A king flies any distance {directions}. It captures from afar, and lands on any free square "
        "behind the piece, choosing one from which it can jump on if there is one."
        if variant.flying_kings
        else f"A king moves one square {directions}, and captures in the same directions."
    )
    return f"A man becomes a king on the far row. {_FAR_ROW[variant.far_row]} {power}"


def _draws(variant: Variant, which: DrawRules) -> str:
    reasons = ["the same position three times", *(rule.reason for rule in variant.draws(which))]
    return f"The game is drawn by {'; or by '.join(reasons)}."


def tips(variant: Variant) -> list[str]:
    """Advice for a beginner in this variant."""
    advice = [
        "Captures are compulsory, so you can give one piece away to take two. So can your opponent.",
        "Move your men up together: a man with a friend right behind it cannot be jumped.",
        "Keep a few men at home for as long as you can, to stop your opponent from crowning.",
        "When you are a piece ahead, exchange: one more piece counts for most when few are left.",
    ]
    if variant.board.dark_only:
        advice.append("A man in the centre has two moves, and a man on the edge has one.")
    if variant.must_take_most:
        advice.append("Offer a bigger capture to pull an enemy piece to where you want it.")
    if variant.flying_kings:
        advice.append(
            "A flying king is worth about three men. Leave no gaps behind your men when one is about."
        )
    return advice
