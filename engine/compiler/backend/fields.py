"""How kernels reach a record by its address, and index its arrays."""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba.core import cgutils, config, types
from numba.core.datamodel import models
from numba.extending import intrinsic, lower_builtin, register_model
from numba.np import numpy_support


def operation(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Make a kernel function of one that gives its signature and a writer of its LLVM code."""
    return cast(Callable[..., Any], intrinsic(typer))


def viewer(dtype: np.dtype[np.void]) -> Callable[..., Any]:
    """The kernel function that turns a block's address into its record."""
    record = _numba_type(dtype)

    @operation
    def view(_: Any, address: Any) -> Any:
        def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(record))

        return record(types.int64), build

    return view


class _Field(types.NestedArray):  # type: ignore[misc]
    """An array in a record, indexed without Python's test for a negative index, which costs time."""

    def __init__(self, dtype: Any, shape: tuple[int, ...]) -> None:
        super().__init__(dtype, shape)
        self.name = f"crownhead.field({dtype}, {shape})"


register_model(_Field)(models.NestedArrayModel)


def _numba_type(dtype: np.dtype[Any]) -> Any:
    if dtype.subdtype:
        return _Field(_numba_type(dtype.subdtype[0]), dtype.subdtype[1])
    if dtype.fields:
        fields = [(name, {"type": _numba_type(f[0]), "offset": f[1]}) for name, f in dtype.fields.items()]
        return types.Record(fields, dtype.itemsize, aligned=True)
    return numpy_support.from_dtype(dtype)


def element_pointer(context: Any, builder: Any, field: Any, array: Any, indices: list[Any]) -> Any:
    """The address of an element, or of a row if there are fewer indices than dimensions."""
    offset = context.get_constant(types.int64, 0)
    for axis, length in enumerate(field.shape):
        size = context.get_constant(types.int64, length)
        offset = builder.mul(offset, size, flags=["nsw"])
        if axis < len(indices):
            if config.BOUNDSCHECK:
                with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", indices[axis], size)):
                    context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            offset = builder.add(offset, indices[axis], flags=["nsw"])
    return builder.gep(context.make_array(field)(context, builder, array).data, [offset], inbounds=True)


@operation
def row_address(_: Any, field: Any, row: Any) -> Any:
    """The address of `field[row]`."""

    def build(context: Any, builder: Any, __: Any, args: Any) -> Any:
        pointer = element_pointer(context, builder, field, args[0], [args[1]])
        return builder.ptrtoint(pointer, context.get_value_type(types.int64))

    return types.int64(field, types.int64), build


def _indexed(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    field, index = signature.args[:2]
    single = isinstance(index, types.Integer)
    parts = [(args[1], index)] if single else zip(cgutils.unpack_tuple(builder, args[1]), index, strict=True)
    indices = [context.cast(builder, value, kind, types.int64) for value, kind in parts]
    if len(indices) != field.ndim:
        raise TypeError(f"{field} needs {field.ndim} indices")
    return element_pointer(context, builder, field, args[0], indices)


def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.unpack_value(builder, signature.args[0].dtype, _indexed(context, builder, signature, args))


def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    element = signature.args[0].dtype
    value = context.cast(builder, args[2], signature.args[2], element)
    context.pack_value(builder, element, value, _indexed(context, builder, signature, args))
    return context.get_dummy_value()


for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, _Field, _index)(_get_item)
    lower_builtin(operator.setitem, _Field, _index, types.Any)(_set_item)
