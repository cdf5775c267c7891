"""Squares, moves and FENs as they arrive from keyboards, word processors and web pages."""

DASHES = "-–—−‐‑"
# A Russian keyboard has look-alikes of a, b, c, e, k and x.
_PLAIN = str.maketrans(f"{DASHES}×“”авсекх", "-" * len(DASHES) + 'x""abcekx', "\ufeff\u200b")


def as_typed(text: str) -> str:
    """The text in lower-case ASCII where it only looked like that, with single spaces."""
    return " ".join(text.lower().translate(_PLAIN).split())
