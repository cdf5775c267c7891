"""An entry point and all that it calls, as object code that offers one C function."""

from typing import Any

from llvmlite import binding, ir
from numba.core import compiler_lock, types

from ..linking import target_machine
from ..markers import Kernel
from ..processor import CHECKS_BOUNDS, OUT_OF_BOUNDS, PROCESSOR, WEBASSEMBLY
from .dispatch import dispatcher
from .instructions import RARE_MASK

_WORD = ir.IntType(64)
_FROM_THE_C_LIBRARY = {"exp"}


def compile_entry(entry: Kernel, triple: str | None = None) -> bytes:
    """For loading into this process, or if given a system's triple, for a shared library of that system."""
    if PROCESSOR == WEBASSEMBLY:
        triple = "wasm32-unknown-emscripten"
    signature = (types.int64,) * entry.arity
    with compiler_lock.global_compiler_lock:
        dispatcher(entry).compile(signature)
        compiled = dispatcher(entry).overloads[signature]
        module = binding.parse_assembly(str(_c_function(entry, compiled)))
        module.link_in(compiled.library._get_module_for_linking(), preserve=True)

        machine = target_machine(triple)
        module.triple, module.data_layout = triple or binding.get_process_triple(), str(machine.target_data)
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration and value.name != entry.symbol:
                value.linkage = "internal"
        _optimise(module, machine)
        _require_nothing_outside(module, entry)
        return bytes(machine.emit_object(module))


def _c_function(entry: Kernel, compiled: Any) -> Any:
    context, described = compiled.target_context, compiled.fndesc
    module = context.create_module(entry.symbol)
    mask = ir.GlobalVariable(module, _WORD, RARE_MASK)
    mask.global_constant, mask.initializer = True, _WORD(0 if entry.is_plain else -1)
    function = ir.Function(module, ir.FunctionType(_WORD, [_WORD] * len(described.argtypes)), entry.symbol)
    builder = ir.IRBuilder(function.append_basic_block())
    status, result = context.call_conv.call_function(
        builder,
        context.declare_function(module, described),
        described.restype,
        described.argtypes,
        function.args,
    )
    if described.restype == types.none:
        result = _WORD(0)
    else:
        result = context.cast(builder, result, described.restype, types.int64)
    builder.ret(builder.select(status.is_error, _WORD(OUT_OF_BOUNDS), result) if CHECKS_BOUNDS else result)
    return module


def _optimise(module: Any, machine: Any) -> None:
    """As Numba does: first merge what must be inlined, and then all the rest."""
    for level in (0, 3):
        tuning = binding.create_pipeline_tuning_options(speed_level=level)
        tuning.loop_vectorization, tuning.slp_vectorization = level > 0, False
        tuning.loop_unrolling = False  # The search's loops are short, and larger code is slower.
        passes = binding.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)


def _require_nothing_outside(module: Any, entry: Kernel) -> None:
    """LLVM's loader would end the process over a symbol that only Numba defines."""
    needed = {value.name for value in (*module.functions, *module.global_variables) if value.is_declaration}
    if outside := {name for name in needed if not name.startswith("llvm.")} - _FROM_THE_C_LIBRARY:
        raise TypeError(f"{entry.function.__name__} needs Numba's run-time support: {sorted(outside)}")
