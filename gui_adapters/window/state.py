"""What the window knows besides the game. It outlives the widgets, which a change of theme replaces."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..session.editor import Editor


@dataclass
class WindowState:
    flipped: bool = False
    editor: Editor | None = None
    """Set while a position is being set up."""
    status: str = ""
    warnings: list[str] = field(default_factory=list)
    result_seen: bool = False
