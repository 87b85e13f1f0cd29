"""A run over one lemma or many: sample, propose and store, each while the next is computed."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wsigraph.core.article import Article
from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, ServerError, WsigraphError
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import log, track
from wsigraph.core.settings import Settings
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import Stored, read_stored
from wsigraph.graph.write import writing
from wsigraph.hyperedges import Background
from wsigraph.loaders.load import Sample, draw
from wsigraph.loaders.opened import OpenCorpus
from wsigraph.operations.dictionary import followed_article
from wsigraph.senses.cluster import MIN_INSTANCES, cluster
from wsigraph.senses.pipeline import Proposal, propose
from wsigraph.senses.reloading import reloaded
from wsigraph.senses.resampling import anchors
from wsigraph.senses.teaching.guiding import guided

# Lemmas of one batch share the encoding of their sentences. Batches grow, so that the first
# lemmas are stored early, up to a size that bounds memory.
FIRST_BATCH = 8
BATCH_GROWTH = 8
BATCH_INSTANCES = 100_000
WRITES_WAITING = 4


class Task(NamedTuple):
    """One lemma to load. Without `recut`, it keeps the cut that it has, if any."""

    lemma: Lemma
    variants: tuple[str, ...]
    settings: Settings
    recut: bool
    stored: StoredLemma | None
    article: Article | None = None

    def is_overtaken_by(self, entry: Entry | None) -> bool:
        """Whether the lemma whose settings this inherits has since been dropped or given others."""
        began_with = self.stored.load_settings() if self.stored else None
        return (entry and entry.settings) not in (began_with, self.settings)


class Job:
    """Tasks on one corpus."""

    def __init__(
        self, connection: Connection, corpus: OpenCorpus, background: Background, tasks: list[Task]
    ) -> None:
        self._connection, self._corpus, self._background = connection, corpus, background
        self._tasks, self._is_many = tasks, len(tasks) > 1
        self._errors: dict[Lemma, Exception] = {}
        self._bar = track(None, "Lemmas", total=len(tasks), disable=not self._is_many, smoothing=0)

    def run(self) -> dict[Lemma, Exception]:
        """Store every lemma that can be, and return why each of the others failed."""
        writer = ThreadPoolExecutor(1)
        waiting: deque[Future[None]] = deque()
        try:
            for batch in self._batches():
                first, targets = batch[0][0], [sample.target for _, sample in batch]
                proposals = propose(targets, self._background, first.settings, first.recut)
                for (task, sample), proposal in zip(batch, proposals, strict=True):
                    waiting.append(
                        writer.submit(copy_context().run, self._store, task, sample, proposal)
                    )
                    if len(waiting) > WRITES_WAITING:
                        waiting.popleft().result()
            while waiting:
                waiting.popleft().result()
        finally:
            writer.shutdown(cancel_futures=True)
            self._bar.close()
        if self._is_many and len(self._errors) < len(self._tasks):
            with writing(self._connection) as last:
                last.end_job([self._corpus.stored.lemma_key(task.lemma) for task in self._tasks])
        return self._errors

    def _batches(self) -> Iterator[list[tuple[Task, Sample]]]:
        """Lemmas that are built and cut alike."""
        alike: dict[str, list[Task]] = {}
        for task in self._tasks:
            alike.setdefault(digest(task.settings, task.recut), []).append(task)
        size = FIRST_BATCH
        for tasks in alike.values():
            samples, most = self._samples(tasks), BATCH_INSTANCES // tasks[0].settings.sample
            while batch := list(islice(samples, min(size, most))):
                yield batch
                size *= BATCH_GROWTH

    def _samples(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Sample]]:
        for task in tasks:
            stored = self._read(task.lemma) if task.stored else None
            old = stored.entry if stored else None
            try:
                sample = draw(self._corpus, task.lemma, task.variants, task.settings, old)
            except ServerError:
                raise
            except WsigraphError as error:
                self._fail(task.lemma, error)
                continue
            if task.stored and task.stored.job and task.stored.job == self._mark(task, sample):
                log.info("%s was finished by the interrupted run.", task.lemma)
                self._bar.update()
                continue
            count = len(sample.target.instances)
            if task.recut and count < MIN_INSTANCES and not task.settings.senses:
                log.warning(
                    "%s has too few instances (%d) for more than one sense.", task.lemma, count
                )
            yield task, sample

    def _store(self, task: Task, sample: Sample, proposal: Proposal | Exception) -> None:
        if isinstance(proposal, Exception):
            self._fail(task.lemma, proposal)
            return
        new = Entry(*sample.target, proposal.hypergraph, task.settings, variants=task.variants)
        new = replace(new, counts=sample.counts)
        owner, clusters = self._corpus.stored.lemma_key(task.lemma), proposal.clusters
        while True:  # until no other command has changed the lemma meanwhile
            stored, entry = self._read(task.lemma), new
            old = stored.entry if stored else None
            if task.is_overtaken_by(old) or (old and anchors(old, {*new.ids, *sample.gone})):
                message = f"{task.lemma} was changed while it was being loaded; load it again."
                self._fail(task.lemma, WsigraphError(message))
                return
            if task.recut or (old and old.ledger.last_key):
                clusters = clusters or cluster(new.hypergraph, task.settings)
                sorted_as, article = guided(new, clusters, followed_article(old, task.article))
                entry = reloaded(old, new, sorted_as, not task.recut, article)
            with writing(self._connection) as writer:
                if writer.is_current(owner, stored):
                    writer.replace(entry, self._corpus.stored, stored, self._mark(task, sample))
                    break
        self._bar.update()

    def _fail(self, lemma: Lemma, error: Exception) -> None:
        self._errors[lemma] = error
        self._bar.update()

    def _read(self, lemma: Lemma) -> Stored | None:
        try:
            return read_stored(self._connection, self._corpus.stored.lemma_key(lemma), False)
        except NotFoundError:
            return None

    def _mark(self, task: Task, sample: Sample) -> str | None:
        """What a run over many lemmas leaves on each one that it finishes, until the run ends."""
        if not self._is_many:
            return None
        target = sample.target
        chosen = task.settings, task.variants, task.recut, task.article
        return digest(*chosen, self._background.size, target)
