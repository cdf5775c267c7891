"""How kernels are compiled and cached. Every use of Numba's private options is in this file."""

import contextlib
import hashlib
import inspect
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import filelock
import llvmlite
import numba
from numba.core import caching, codegen, compiler, config, registry, serialize, types

from ..files.storage import cache_folder, write_atomically
from .calls import return_in_register

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_FORMAT = 1
_LOCK_SECONDS = 300
_LOADING = threading.RLock()
_UNUSED_CACHE_SECONDS = 30 * 24 * 3600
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


def load(*entries: Callable[..., Any], on_compile: Callable[[], None] | None = None) -> None:
    """Make entry points ready, from the cache if it has them. `on_compile` is told if it has not."""
    with _LOADING:
        _load(entries, on_compile)


def _load(entries: Sequence[Any], on_compile: Callable[[], None] | None) -> None:
    waiting = [function for function in entries if not function.overloads]
    for dispatcher in waiting:
        dispatcher._cache = _EntryCache(dispatcher)
    missing = [dispatcher for dispatcher in waiting if not dispatcher._cache.read()]
    if missing and on_compile:
        on_compile()
    with _compile_lock(missing[0]._cache.path.parent) if missing else contextlib.nullcontext():
        for dispatcher in waiting:
            dispatcher.compile((types.int64,) * dispatcher.py_func.__code__.co_argcount)


def has_cpu_feature(name: str) -> bool:
    """Whether the code is compiled for a processor with this LLVM feature."""
    return f"+{name}" in _machine()[2].split(",")


def _machine() -> tuple[str, str, str]:
    return cast(tuple[str, str, str], registry.cpu_target.target_context.codegen().magic_tuple())


class _EntryCache(caching.NullCache):  # type: ignore[misc]
    """One checksummed file for each entry point. A damaged or unwritable one only costs a compile."""

    def __init__(self, dispatcher: Any) -> None:
        function = dispatcher.py_func
        folder = cache_folder() / "kernels" / _fingerprint(Path(inspect.getfile(function)).parent)
        self.path = folder / f"{function.__name__}.code"

    def read(self) -> bytes | None:
        try:
            content = self.path.read_bytes()
        except OSError:
            return None
        digest, payload = content[:32], content[32:]
        return payload if hashlib.sha256(payload).digest() == digest else None

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        payload = self.read()
        if payload is None:
            return None
        with contextlib.suppress(OSError):
            (self.path.parent / "used").touch()
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(payload))

    def save_overload(self, sig: Any, result: Any) -> None:
        payload = serialize.dumps(result._reduce())
        with contextlib.suppress(OSError):
            write_atomically(self.path, hashlib.sha256(payload).digest() + payload)
            (self.path.parent / "used").touch()
            _remove_unused(self.path.parent.parent)


@cache
def _fingerprint(folder: Path) -> str:
    """Changes with all that the machine code depends on. Numba's own key misses edits to called files."""
    tools = (_CACHE_FORMAT, sys.version, numba.__version__, llvmlite.__version__)
    digest = hashlib.sha256(repr((tools, _machine(), config.BOUNDSCHECK, config.OPT)).encode())
    for sources in dict.fromkeys([Path(__file__).parent, Path(__file__).parents[1] / "kernels", folder]):
        for source in sorted(sources.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:24]


@contextlib.contextmanager
def _compile_lock(folder: Path) -> Iterator[None]:
    """A match starts many engines at once: one compiles, and the rest wait for its result."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, NotImplementedError):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(folder / "lock", timeout=_LOCK_SECONDS))
        yield


def _remove_unused(folder: Path) -> None:
    for stamp in folder.glob("*/used"):
        if time.time() - stamp.stat().st_mtime > _UNUSED_CACHE_SECONDS:
            shutil.rmtree(stamp.parent, ignore_errors=True)
