"""Changing the graph, all or nothing.

One writer works at a time. It holds a lock in an open transaction, which Neo4j releases if the
writer dies. A lemma is written as drafts, published in one transaction, and the nodes that it
replaces are swept away afterwards. Whatever a dead or failed writer left, the next one sweeps
first, so all the drafts in the graph are always those of one lemma.
"""

import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from wsigraph import cypher
from wsigraph.core.entry import FORMAT, Entry
from wsigraph.core.progress import note_if_slow, track
from wsigraph.graph import drafts, nodes
from wsigraph.graph.catalog import StoredCorpus, corpora
from wsigraph.graph.connection import Connection, DeadlockError, Transaction
from wsigraph.graph.drafts import Statement

Edit = tuple[str, bytes]


class Writer:
    def __init__(self, connection: Connection, lease: Transaction) -> None:
        self._connection = connection
        self._lease = lease
        self._using_lease = threading.Lock()

    def replace(
        self,
        entry: Entry,
        corpus: StoredCorpus,
        job: str | None = None,
        edits: Sequence[Edit] | None = None,
    ) -> None:
        """Store a lemma in place of what it had. Its edits stay, unless others are given."""
        owner, sources = corpus.lemma_key(entry.lemma), corpus.sources
        for stored in corpora(self._connection):
            if stored.key == corpus.key:  # another command may have added text since
                sources = stored.sources | sources
        sources = {path: how for path, how in sources.items() if how is not None}
        self._draft(drafts.stages(entry, corpus.key, owner), f"Storing {entry.lemma}")
        with self._step(owner) as run:
            [[retired]] = run("write/retire", owner=owner, keep=["Edit"] if edits is None else [])
            run(
                "write/publish",
                owner=owner,
                lemma={
                    "lemma": entry.lemma.text,
                    "pos": entry.lemma.pos,
                    "frequency": entry.frequency,
                    "variants": entry.variants,
                    "settings": nodes.to_json(entry.settings),
                    "job": job,
                },
                corpusKey=corpus.key,
                corpus={
                    "name": corpus.name,
                    "language": corpus.language,
                    "sources": nodes.to_json(sources),
                },
            )
            _write_inventories(run, owner, entry)
            for description, before in reversed(edits or ()):
                run("write/push_edit", owner=owner, description=description, before=before)
        if retired:
            self.sweep()

    def relabel(
        self, owner: str, entry: Entry, edit: Edit | None = None, undo: bool = False
    ) -> None:
        """Store a lemma's inventories, and record the edit or forget the undone one."""
        with self._step(owner) as run:
            run("write/clear_inventories", owner=owner)
            _write_inventories(run, owner, entry)
            if edit:
                run("write/push_edit", owner=owner, description=edit[0], before=edit[1])
            if undo:
                run("write/pop_edit", owner=owner)

    def drop(self, owners: Sequence[str]) -> None:
        with self._step(*owners) as run:
            for owner in owners:
                run("write/retire", owner=owner, keep=[])
                run("write/drop", owner=owner)
        self.sweep()

    def end_job(self, owners: Sequence[str]) -> None:
        with self._step() as run:
            run("write/end_job", owners=owners)

    def sweep(self) -> None:
        deleted = drafts.NODES_A_BATCH
        while deleted == drafts.NODES_A_BATCH:
            # A dead writer's lease can go before its last commit lands; this lock waits for that.
            with self._step("store") as run:
                run("write/abandon")
                [[deleted]] = run("write/sweep", limit=drafts.NODES_A_BATCH)

    def _draft(self, stages: Iterable[Iterable[Statement]], description: str) -> None:
        """Neo4j gives a transaction one core, so one batch is run while another commits."""

        failed = threading.Event()

        def commit(statement: Statement) -> None:
            with self._step() as run:
                run(statement[0], **statement[1])

        def attempt(statement: Statement) -> bool:
            if failed.is_set():  # or a lost server would be started again, for nothing
                return False
            try:
                commit(statement)
            except DeadlockError:
                return False
            except BaseException:
                failed.set()
                raise
            return True

        with ThreadPoolExecutor(2) as pool:
            for stage in map(list, stages):
                done = track(pool.map(attempt, stage), description, total=len(stage))
                for statement in [each for each, ok in zip(stage, done, strict=True) if not ok]:
                    commit(statement)  # alone, this time

    @contextmanager
    def _step(self, *keys: str) -> Iterator[Transaction]:
        """A transaction that begins by locking these nodes. A lemma's lock keeps readers out."""
        with self._connection.transaction() as run:
            for key in keys:
                run("write/lock", key=key)
            yield run
            run("write/lock", key="store")  # held through the commit, so that a sweep waits for it
            with self._using_lease:
                self._lease("write/lock", key="lease")  # fails if the lease was lost


@contextmanager
def writing(connection: Connection) -> Iterator[Writer]:
    """Wait for the turn to write. What is read inside cannot change until the turn ends."""
    if connection.format() is None:
        _create_schema(connection)
    with connection.transaction(commit=False) as lease:
        with note_if_slow("Waiting for another command to finish writing."):
            if not lease("write/lock", key="lease"):
                connection.run("write/store", format=FORMAT)  # it was deleted in Cypher
                lease("write/lock", key="lease")
        writer = Writer(connection, lease)
        writer.sweep()
        yield writer


def clear_leftovers(connection: Connection) -> None:
    """For a command that may find its work done by an interrupted run, and so write nothing."""
    if connection.format() is not None:
        with writing(connection):
            pass


def _create_schema(connection: Connection) -> None:
    for name in cypher.names("schema"):
        connection.run_retrying(f"schema/{name}")
    connection.run("read/await_indexes")
    connection.run_retrying("write/store", format=FORMAT)


def _write_inventories(run: Transaction, owner: str, entry: Entry) -> None:
    for inventory in entry.inventories:
        ranked = np.argsort(-inventory.memberships, kind="stable")
        weights = np.take_along_axis(inventory.memberships, ranked, axis=1)
        counts = np.count_nonzero(weights, axis=1).tolist()
        labels = {
            use.id: {
                "senses": ranked[row, :count].tolist(),
                "weights": weights[row, :count].tolist(),
                "pinned": use.id in inventory.pinned,
            }
            for row, (use, count) in enumerate(zip(entry.instances, counts, strict=True))
        }
        run(
            "write/inventory",
            owner=owner,
            inventory=nodes.inventory_properties(entry, inventory),
            senses=nodes.sense_properties(inventory),
            labels=labels,
        )
