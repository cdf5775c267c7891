"""How much memory can be had. Unix promises memory that it lacks, and kills the process that uses it."""


def free_memory() -> int:
    """The bytes that can be used without swapping."""
    import psutil  # It would slow every start.

    return psutil.virtual_memory().available
