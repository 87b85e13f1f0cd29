import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from wsigraph.models.rows import add, dot, table


@njit
def dot_then_add(rows, weight):
    product = dot(rows[0], rows[1])
    add(rows[1], weight, rows[0])
    return product


@given(width=st.integers(1, 400), weight=st.floats(-2, 2))
def test_row_arithmetic_agrees_with_numpy_and_stays_in_its_row(width, weight):
    first, second, third = np.random.default_rng(width).normal(size=(3, width)).astype(np.float32)
    rows = table(3, width)
    rows[:, :width] = first, second, third
    assert np.isclose(dot_then_add(rows, weight), first @ second, atol=1e-4)
    assert np.allclose(rows[:, :width], [first, second + weight * first, third], atol=1e-5)
    assert not rows[:, width:].any()
