"""The processor that the machine code is made for."""

from typing import cast

from numba.core import registry


def has_cpu_feature(name: str) -> bool:
    """Whether the code is compiled for a processor with this LLVM feature."""
    return f"+{name}" in machine()[2].split(",")


def machine() -> tuple[str, str, str]:
    """The target triple, the model and its features, as LLVM names them."""
    return cast(tuple[str, str, str], registry.cpu_target.target_context.codegen().magic_tuple())
