"""What Numba makes of each marker that it meets in a kernel, and the options with which it compiles."""

from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler, config, registry, types
from numba.extending import typeof_impl

from ..markers import Kernel, Operation, Viewer
from . import fields, instructions, vectors
from .calls import return_in_register

_OPTIONS: dict[str, object] = {
    "nopython": True,
    "error_model": "numpy",
    "_nrt": False,
    "fastmath": True,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    """Compiles once for all integer arguments.

    Left alone, Numba compiles again for each literal or width, which is slow.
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


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _UnfinishedLibrary(target.codegen(), "kernel"), *rest)


@cache
def dispatcher(kernel: Kernel) -> Any:
    """Numba's own object for a kernel."""
    options = _OPTIONS | ({"forceinline": True} if kernel.inlined else {})
    return _Dispatcher(kernel.function, targetoptions=options, pipeline_class=_Compiler)


@cache
def _intrinsic(marker: Operation | Viewer) -> Any:
    if isinstance(marker, Viewer):
        return fields.viewer(marker.dtype)
    return (vars(fields) | vars(instructions) | vars(vectors))[marker.name]


def _type_of_kernel(marker: Kernel, _: Any) -> Any:
    return types.Dispatcher(dispatcher(marker))


def _type_of_intrinsic(marker: Operation | Viewer, _: Any) -> Any:
    intrinsic, typing = _intrinsic(marker), registry.cpu_target.typing_context
    typing.refresh()  # A viewer's intrinsic may be new.
    return typing.resolve_value_type(intrinsic)


typeof_impl.register(Kernel, _type_of_kernel)
typeof_impl.register(Operation | Viewer, _type_of_intrinsic)
