"""Compiled arithmetic on the rows of embedding tables, a cache line at a time.

A loop that numba vectorises spends longer on its checks and its remainder than on a few hundred
numbers. The rows of a `table` fill whole cache lines, so the loops here have neither.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, njit, types
from numba.core import cgutils

LINE = 16  # numbers in a cache line
LANES = ir.VectorType(ir.FloatType(), LINE)
FAST = ["fast"]
SIGMOID = (1 / (1 + np.exp(-np.linspace(-8, 8, 2049)))).astype(np.float32)

# Without numba's runtime, a view of a row costs no atomic reference count.
UNCOUNTED: dict[str, Any] = {"_nrt": False}

inlined = njit(inline="always")
intrinsic: Any = extending.intrinsic  # its annotation counts the typing context as an argument


def table(count: int, width: int) -> np.ndarray:
    """Rows of zeros that are at least this wide, and begin and end with a cache line."""
    width += -width % LINE
    memory = np.zeros(count * width + LINE, np.float32)
    first = -memory.ctypes.data // memory.itemsize % LINE
    return memory[first : first + count * width].reshape(count, width)


@intrinsic
def dot(_: Any, left: Any, right: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        total = cgutils.alloca_once_value(builder, LANES(None))
        with _lines(context, builder, left, rows) as lines:
            product = builder.fmul(*(builder.load(line, align=4) for line in lines), flags=FAST)
            builder.store(builder.fadd(builder.load(total), product, flags=FAST), total)
        kind = ir.FunctionType(LANES.element, [LANES.element, LANES])
        name = f"llvm.vector.reduce.fadd.v{LINE}f32"
        reduce = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(reduce, [LANES.element(0), builder.load(total)], fastmath=FAST)

    return types.float32(left, right), generate


@intrinsic
def add(_: Any, total: Any, weight: Any, row: Any) -> Any:
    """total += weight * row"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        weights = LANES(None)
        for lane in range(LINE):
            weights = builder.insert_element(weights, arguments[1], cgutils.int32_t(lane))
        with _lines(context, builder, total, arguments[::2]) as lines:
            old, added = (builder.load(line, align=4) for line in lines)
            new = builder.fadd(old, builder.fmul(weights, added, flags=FAST), flags=FAST)
            builder.store(new, lines[0], align=4)

    return types.void(total, types.float32, row), generate


@contextmanager
def _lines(context: Any, builder: Any, kind: Any, rows: Any) -> Iterator[list[Any]]:
    """Emit a loop, and give its body the address of a line in each row."""
    arrays = [context.make_array(kind)(context, builder, row) for row in rows]
    starts = [builder.bitcast(array.data, LANES.as_pointer()) for array in arrays]
    with cgutils.for_range(builder, builder.udiv(arrays[0].nitems, cgutils.intp_t(LINE))) as loop:
        yield [builder.gep(start, [loop.index]) for start in starts]


@inlined
def sigmoid(x: np.float32) -> np.float32:
    return SIGMOID[min(max(int(x * np.float32(128) + np.float32(1024.5)), 0), 2048)]


@njit(forceinline=True, **UNCOUNTED)
def prefetch(row: np.ndarray) -> None:
    """Start loading a row that changes soon. Waiting for memory is most of the training time."""
    for column in range(0, len(row), LINE):
        _prefetch(row.ctypes.data + np.uintp(column * row.itemsize))


@intrinsic
def _prefetch(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        write, second_level, data = number(1), number(2), number(1)
        builder.call(function, [builder.inttoptr(arguments[0], pointer), write, second_level, data])

    return types.void(address), generate
