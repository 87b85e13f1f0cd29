"""Running a function over many items, in this process or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


def spread(
    function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
) -> Iterator[Result]:
    """Yield `function(shared, item)` for each item, in order. All three must pickle."""
    return (function(shared, item) for item in items)
