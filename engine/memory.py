"""How much memory can be had. Unix promises memory that it lacks, and kills the process that uses it."""

import psutil


def free_memory() -> int:
    """The bytes that can be used without swapping."""
    return psutil.virtual_memory().available
