"""Compiled arithmetic on the rows of embedding tables."""

import numpy as np
from numba import njit

LINE = 16  # numbers in a cache line
SIGMOID = (1 / (1 + np.exp(-np.linspace(-8, 8, 2049)))).astype(np.float32)

inlined = njit(inline="always")
vectorised = njit(fastmath=True, forceinline=True)


def table(count: int, width: int) -> np.ndarray:
    """Rows of zeros that are at least this wide, and begin and end with a cache line."""
    width += -width % LINE
    memory = np.zeros(count * width + LINE, np.float32)
    first = -memory.ctypes.data // memory.itemsize % LINE
    return memory[first : first + count * width].reshape(count, width)


@vectorised
def dot(left: np.ndarray, right: np.ndarray) -> np.float32:
    total = np.float32(0)
    for column in range(len(left)):
        total += left[column] * right[column]
    return total


@vectorised
def add(total: np.ndarray, weight: float, row: np.ndarray) -> None:
    """total += weight * row"""
    for column in range(len(total)):
        total[column] += np.float32(weight) * row[column]


@inlined
def sigmoid(x: np.float32) -> np.float32:
    return SIGMOID[min(max(int(x * np.float32(128) + np.float32(1024.5)), 0), 2048)]
