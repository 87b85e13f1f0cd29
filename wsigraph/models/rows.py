"""Compiled arithmetic on the rows of embedding tables."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

LINE = 16  # numbers in a cache line
SIGMOID = (1 / (1 + np.exp(-np.linspace(-8, 8, 2049)))).astype(np.float32)

# Without numba's runtime, a view of a row costs no atomic reference count.
UNCOUNTED: dict[str, Any] = {"_nrt": False}

inlined = njit(inline="always")


@inlined
def dot(left: np.ndarray, right: np.ndarray) -> np.float32:
    total = np.float32(0)
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


@inlined
def add(total: np.ndarray, weight: float, vector: np.ndarray) -> None:
    for index in range(len(total)):
        total[index] += np.float32(weight) * vector[index]


@inlined
def sigmoid(x: np.float32) -> np.float32:
    return SIGMOID[min(max(int(x * np.float32(128) + np.float32(1024.5)), 0), 2048)]


@njit(**UNCOUNTED)
def prefetch(table: np.ndarray, row: int) -> None:
    """Start loading a row that is needed soon. Waiting for memory is most of the training time."""
    address = table[row].ctypes.data
    for column in range(0, table.shape[1], LINE):
        _prefetch(address + np.uintp(column * table.itemsize))  # type: ignore[call-arg]


@intrinsic
def _prefetch(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        read, second_level, data = number(0), number(2), number(1)
        builder.call(function, [builder.inttoptr(arguments[0], pointer), read, second_level, data])

    return types.void(address), generate
