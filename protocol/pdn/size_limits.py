"""What one game may hold. The reader reports a game past these, and the writer never makes one."""

MAX_NESTING = 64
MAX_GAME_LENGTH = 1_000_000
MAX_COMMENT_LENGTH = 100_000
MAX_TAG_LENGTH = 10_000
