"""Cheaper calls between kernels than Numba's own, with which the bench takes about 7% more CPU time."""

from typing import Any

from llvmlite import ir

_HIDDEN_ARGUMENTS = 2
"""Numba passes where to put the result and where to put an exception, and returns a status."""


def return_in_register(function: Any) -> None:
    """Turn a Numba function that never raises into a shell around a plain one.

    LLVM merges the shell into each caller, where the hidden arguments and the test of the status vanish.
    """
    module, name = function.module, function.name
    result_type = function.args[0].type.pointee
    body = ir.Function(module, function.ftype, f"{name}.body")
    body.args, body.blocks, function.blocks = function.args, function.blocks, []
    for attribute in function.attributes:
        set.add(body.attributes, attribute)

    plain_type = ir.FunctionType(result_type, function.ftype.args[_HIDDEN_ARGUMENTS:])
    plain = ir.Function(module, plain_type, f"{name}.plain")
    builder = ir.IRBuilder(plain.append_basic_block())
    result = builder.alloca(result_type)
    builder.call(body, [result, builder.alloca(function.args[1].type.pointee), *plain.args])
    builder.ret(builder.load(result))

    builder = ir.IRBuilder(function.append_basic_block())
    builder.store(builder.call(plain, function.args[_HIDDEN_ARGUMENTS:]), function.args[0])
    builder.ret(function.ftype.return_type(0))
    body.attributes.add("alwaysinline")
    function.attributes.add("alwaysinline")
