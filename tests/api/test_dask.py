"""A real scheduler and two worker processes on loopback."""

import operator
import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster

from tests.corpora import sentences
from tests.graph.snapshot import snapshot
from wsigraph.core import workers
from wsigraph.core.errors import ServerError


@pytest.fixture
def dask(tmp_path):
    # The workers get empty caches and no hub, as on another machine.
    away = {"WSIGRAPH_CACHE": str(tmp_path), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, env=away, **options) as cluster, Client(cluster) as client:
        yield client


def kill_a_busy_worker(client, killed):
    pids = client.run(os.getpid)
    deadline = time.monotonic() + 120
    while not killed and time.monotonic() < deadline:
        for worker in [worker for worker, tasks in client.processing().items() if tasks][:1]:
            os.kill(pids[worker], signal.SIGKILL)
            killed.append(worker)
        time.sleep(0.01)


def test_a_cluster_gives_the_same_results_though_a_worker_dies(graph, corpus, server, dask):
    texts = sentences("river", 20, seed=3) + sentences("money", 20, seed=3)
    graph.induce(["bank", "office"], corpus, sample=50)
    here, tags = snapshot(server), graph.tag(texts)
    graph.drop(everything=True)

    killed = []
    killer = threading.Thread(target=kill_a_busy_worker, args=(dask, killed))
    killer.start()
    graph.induce(["bank", "office"], corpus, sample=50, scheduler=dask.scheduler.address)
    killer.join()
    assert killed
    assert snapshot(server) == here
    assert graph.tag(texts, scheduler=dask.scheduler.address).equals(tags)

    graph.induce("bank", corpus, sample=20)
    exact = graph.timeline("bank", exact=True)
    graph.load("bank")  # which ends the census
    assert graph.timeline("bank", exact=True, scheduler=dask.scheduler.address).equals(exact)
    screened = graph.scan(split=1950, candidates=0)
    assert graph.scan(split=1950, candidates=0, scheduler=dask.scheduler.address).equals(screened)


def test_a_missing_scheduler_is_named(graph, corpus, closed_port):
    with pytest.raises(ServerError, match=f"127.0.0.1:{closed_port}"):
        graph.induce("bank", corpus, scheduler=f"tcp://127.0.0.1:{closed_port}")


def test_work_goes_on_when_every_holder_of_the_shared_object_dies(dask):
    with workers.on(dask.scheduler.address):
        shared = (1, 2)
        assert list(workers.spread(operator.getitem, shared, [0])) == [1]
        pids = dask.run(os.getpid)
        holders = [worker for worker, keys in dask.has_what().items() if keys]
        assert holders
        for worker in holders:
            os.kill(pids[worker], signal.SIGKILL)
        assert list(workers.spread(operator.getitem, shared, [1, 0])) == [2, 1]
