"""The decorators that make a function a kernel, and the options with which Numba compiles it."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from numba.core import codegen, compiler, config, registry, types

from .calls import return_in_register

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, object] = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "fastmath": True,
    "no_cfunc_wrapper": True,
}


class _Kernel(registry.CPUDispatcher):  # type: ignore[misc]
    """Compiles once for all integer arguments.

    Left alone, Numba compiles again for each literal or width, which is slow and, in a recursion, can
    crash when it is read back from the cache.
    """

    def get_call_template(self, args: Sequence[Any], kws: Any) -> Any:
        return super().get_call_template(_widened(args), kws)

    def fold_argument_types(self, args: Sequence[Any], kws: Any) -> Any:
        # Every recursive kernel returns an integer. Numba would infer that anew at each call, for seconds.
        if frame := self.typingctx.callstack.match(self.py_func, _widened(args)):
            frame.typeinfer.return_types_from_partial = lambda: types.int64
        return super().fold_argument_types(_widened(args), kws)


def _widened(args: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg) for arg in args)


class _UnfinishedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is only ever linked into an entry point.

    Numba would optimise each function and make its machine code, then do both again for every caller above.
    """

    def add_ir_module(self, ir_module: Any) -> None:
        if not config.BOUNDSCHECK:  # Only a bounds check raises an exception.
            for function in list(ir_module.functions):
                if function.blocks and "alwaysinline" not in function.attributes:
                    return_in_register(function)
        super().add_ir_module(ir_module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)  # There is no machine code to give an environment.


class _InnerCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _UnfinishedLibrary(target.codegen(), "kernel"), *rest)


def _inner(function: Function, **options: bool) -> Function:
    settings = _OPTIONS | options | {"no_cpython_wrapper": True}
    return cast(Function, _Kernel(function, targetoptions=settings, pipeline_class=_InnerCompiler))


def kernel(function: Function) -> Function:
    """A compiled function that only other kernels call."""
    return _inner(function)


def inline(function: Function) -> Function:
    """A kernel that is merged into its callers."""
    return _inner(function, forceinline=True)


def entry(function: Function) -> Function:
    """A kernel that Python calls, after `load`. All its arguments are integers."""
    return cast(Function, _Kernel(function, targetoptions=dict(_OPTIONS)))
