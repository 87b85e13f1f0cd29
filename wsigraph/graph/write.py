"""Changing the graph, all or nothing.

One writer works at a time. It holds a lock in an open transaction, which Neo4j releases if the
writer dies. A hypergraph is written as drafts, published in one transaction, and the nodes that it
replaces are swept away afterwards. Whatever a dead or failed writer left, the next one sweeps
first, so all the drafts in the graph are always those of one lemma.
"""

import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from wsigraph import cypher
from wsigraph.core.entry import FORMAT, Entry
from wsigraph.core.progress import note_if_slow, track
from wsigraph.graph import catalog, changes, drafts, nodes, thesaurus
from wsigraph.graph.catalog import StoredCorpus
from wsigraph.graph.connection import Connection, DeadlockError, Transaction
from wsigraph.graph.drafts import Statement
from wsigraph.graph.inventories import LABEL_PROPERTIES
from wsigraph.graph.read import Stored
from wsigraph.graph.renewal import renewal
from wsigraph.graph.steady import revision

# The nodes that no load keeps.
REBUILT = ["Hyperedge", "LexicalChain", "Embedder", "Census", "Attestation"]


class Writer:
    """Whoever has the turn to write."""

    def __init__(self, connection: Connection, lease: Transaction) -> None:
        self._connection = connection
        self._lease = lease
        self._using_lease = threading.Lock()

    def is_current(self, owner: str, stored: Stored | None) -> bool:
        """Whether a lemma is still as it was read, or still absent."""
        now = revision(self._connection, owner)
        return (now and now.name) == (stored and stored.revision)

    def replace(
        self, entry: Entry, corpus: StoredCorpus, stored: Stored | None, job: str | None = None
    ) -> None:
        """Store a lemma over what it had. The instances and senses that stay keep their nodes."""
        entry = replace(entry, corpus=corpus.name)
        owner, kept = corpus.lemma_key(entry.lemma), set()
        if stored:
            rows = {each: row for row, each in enumerate(entry.ids)}
            with self._step() as run:
                [[ids]] = run("write/stand_ins", owner=owner, rows=rows)
            kept.update(ids)
        renewed = renewal(stored.entry if stored else None, entry, kept)
        self._draft(drafts.stages(entry, renewed, corpus.key, owner), f"Storing {entry.lemma}")

        statements: list[Statement] = []
        if stored:
            statements.append(("write/retire", {"owner": owner, "labels": REBUILT}))
            statements.append(_retire_instances(owner, stored.entry))
            statements.append(("write/renew", {"owner": owner, "changes": renewed.changes}))
        statements.append(self._publish(entry, corpus, job))
        self._change([owner], [*statements, *changes.statements(owner, stored, entry)])
        if stored:
            self.sweep()

    def update(self, owner: str, stored: Stored, entry: Entry) -> None:
        """Store what differs in a lemma's senses, cut and history."""
        self._change([owner], list(changes.statements(owner, stored, entry)))

    def drop(self, owners: Sequence[str]) -> None:
        """Remove lemmas, and each corpus that has no other."""
        statements: list[Statement] = []
        for owner in owners:
            statements.append(("write/withdraw_senses", {"owner": owner, "kept": []}))
            statements.append(("write/retire", {"owner": owner, "labels": None}))
            statements.append(("write/drop", {"owner": owner}))
        self._change(owners, statements)
        self.sweep()

    def forget(self, corpus: StoredCorpus, source: str) -> None:
        """Take a source out of a corpus whose lemmas have no instance from it any more."""
        with self._step() as run:
            sources = self._sources(corpus)
            run("write/forget", key=corpus.key, sources=sources, **catalog.within(source))
        self.sweep()

    def annotate(self, name: str, /, **parameters: object) -> None:
        """Run one statement that leaves every lemma's instances and senses as they are."""
        with self._step() as run:
            run(name, **parameters)

    def end_job(self, owners: Sequence[str]) -> None:
        """Remove the marks by which a run over these lemmas would resume."""
        with self._step() as run:
            run("write/end_job", owners=owners)

    def sweep(self) -> None:
        """Delete what is hidden, and whatever a dead writer left."""
        # A dead writer's lease can go before its last commit lands; this lock waits for that.
        with self._step("store") as run:
            run("write/settle")
            run("write/abandon")
            [[is_littered]] = run("read/trash")
        batches = {"write/unlink": drafts.LINKS_A_BATCH, "write/sweep": drafts.NODES_A_BATCH}
        for name, limit in batches.items() if is_littered else ():
            deleted = limit
            while deleted == limit:
                with self._step() as run:
                    [[deleted]] = run(name, limit=limit)

    def _publish(self, entry: Entry, corpus: StoredCorpus, job: str | None) -> Statement:
        lemma = {
            "lemma": entry.lemma.text,
            "pos": entry.lemma.pos,
            "frequency": entry.frequency,
            "counts": entry.counts and nodes.to_json(entry.counts),
            "countedSources": entry.counts and entry.counts.sources,
            "variants": entry.variants,
            "settings": nodes.to_json(entry.settings),
            "job": job,
        }
        own = {"name": corpus.name, "language": corpus.language, "sources": self._sources(corpus)}
        keys = {"owner": corpus.lemma_key(entry.lemma), "corpusKey": corpus.key}
        return "write/publish", {"lemma": lemma, "corpus": own, **keys}

    def _sources(self, corpus: StoredCorpus) -> str:
        """The corpus's sources, with those that another command has added since."""
        sources = corpus.sources
        for stored in catalog.corpora(self._connection):
            if stored.key == corpus.key:
                sources = stored.sources | sources
        return nodes.to_json({path: how for path, how in sources.items() if how is not None})

    def _change(self, owners: Sequence[str], statements: Sequence[Statement]) -> None:
        """One transaction, of which readers are warned before and until after."""
        with self._step() as run:
            run("write/announce", owners=owners)
        with self._step() as run:
            for name, parameters in statements:
                run(name, **parameters)
        with self._step() as run:
            run("write/settle")
            [[is_waiting]] = run("read/unlinked")
        if is_waiting:
            self._link_senses()

    def _link_senses(self) -> None:
        """A step of its own, as the index has only what is committed. A mark outlasts a writer."""
        linked = limit = thesaurus.LINKING["limit"]
        while linked == limit:
            with self._step() as run:
                [[linked]] = run("write/link_senses", **thesaurus.LINKING)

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
                deadlocked = [each for each, ok in zip(stage, done, strict=True) if not ok]
                for statement in deadlocked:
                    commit(statement)  # alone, this time

    @contextmanager
    def _step(self, *keys: str) -> Iterator[Transaction]:
        """A transaction that begins by locking these nodes."""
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
    if connection.format() != FORMAT:
        _create_schema(connection)
    with connection.transaction(commit=False) as lease:
        with note_if_slow("Waiting for another command to finish writing."):
            if not lease("write/lock", key="lease"):
                connection.run_retrying("write/store", format=FORMAT)  # it was deleted in Cypher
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
    """This also raises an older graph's format, so that an older release leaves it alone."""
    for name in cypher.names("schema"):
        connection.run_retrying(f"schema/{name}")
    connection.read("read/await_indexes")
    connection.run_retrying("write/store", format=FORMAT)


def _retire_instances(owner: str, old: Entry) -> Statement:
    own = [*nodes.INSTANCE_FIELDS, *nodes.LOADED_PROPERTIES, "wsigraphOwner", *LABEL_PROPERTIES]
    vectors = [nodes.vector_property(space) for space in old.hypergraph.embeddings]
    cleared = dict.fromkeys([*LABEL_PROPERTIES, *vectors])
    properties = {"properties": own + vectors, "cleared": cleared}
    return "write/retire_instances", {"owner": owner, "types": nodes.OWN_TYPES, **properties}
