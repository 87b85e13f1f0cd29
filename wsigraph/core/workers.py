"""Running a function over many items, in this process or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, Self, TypeVar

from threadpoolctl import threadpool_limits

from wsigraph.core.errors import ServerError, UsageError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 4
WORKER_SECONDS = 30


class _Cluster:
    def __init__(self, client: Any) -> None:
        self.client = client
        self.sent: dict[int, tuple[Any, Any]] = {}  # holds each object, so its id stays its own

    def submit(self, function: Callable[..., Any], shared: Any, item: Any) -> Any:
        if id(shared) not in self.sent:
            self.sent[id(shared)] = shared, self._send(shared)
        return self.client.submit(_Call(function, item), self.sent[id(shared)][1], pure=False)

    def _send(self, shared: Any) -> Any:
        """As a task, which the scheduler can run again. Scattered data dies with its worker."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.client.submit(_Box(shared), pure=False)


class _Box:
    """Dask searches tuples and dicts for tasks of its own, but leaves a callable alone."""

    def __init__(self, content: Any) -> None:
        self.content = content

    def __call__(self) -> Self:
        return self


class _Call:
    def __init__(self, function: Callable[..., Any], item: Any) -> None:
        self.function, self.item = function, item

    def __call__(self, shared: _Box) -> Any:
        return self.function(shared.content, self.item)


_cluster: ContextVar[_Cluster | None] = ContextVar("cluster", default=None)


@contextmanager
def on(scheduler: str | None) -> Iterator[None]:
    """Within this block, `spread` runs on the Dask scheduler at this address, if one is given."""
    if scheduler is None:
        yield
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError("`scheduler=` needs Dask; install wsigraph with its dask extra.") from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except (OSError, ValueError):
        raise ServerError(f"No Dask scheduler with workers is at {scheduler}; start one.") from None
    with client:
        token = _cluster.set(_Cluster(client))
        try:
            yield
        except KilledWorker:
            raise ServerError("A job keeps ending Dask's workers; give them more memory.") from None
        finally:
            _cluster.reset(token)


def same_on_any_cores() -> AbstractContextManager[object]:
    """BLAS rounds differently with each number of threads, so results are computed with one."""
    return threadpool_limits(1, "blas")


def spread(
    function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
) -> Iterator[Result]:
    """Yield `function(shared, item)` for each item, in order. All three must pickle.

    `shared` travels to each worker once, and only a few items are under way at a time.
    """
    cluster = _cluster.get()
    if cluster is None:
        yield from (function(shared, item) for item in items)
        return
    window = 2 * max(1, sum(cluster.client.nthreads().values()))
    pending: deque[Any] = deque()
    for item in items:
        pending.append(cluster.submit(function, shared, item))
        if len(pending) > window:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
