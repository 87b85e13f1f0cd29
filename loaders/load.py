"""Loading lemmas: find their instances, build their hypergraphs, cluster them and store them."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice

from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, ServerError, WsigraphError
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.instance import Lemma, Target
from wsigraph.core.progress import log, track
from wsigraph.core.settings import Settings
from wsigraph.core.workers import spread
from wsigraph.graph import catalog, nodes
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry
from wsigraph.graph.write import writing
from wsigraph.hyperedges import Background
from wsigraph.loaders.opened import OpenCorpus
from wsigraph.senses.align import anchors, recognised, reloaded
from wsigraph.senses.build import Materials, build, gather
from wsigraph.senses.cluster import MIN_INSTANCES, Clusters, cluster

# Lemmas of one batch share the encoding of their sentences. Batches grow, so that the first
# lemmas are stored early, up to a size that bounds memory.
FIRST_BATCH = 8
BATCH_INSTANCES = 100_000
WRITES_WAITING = 4

Built = tuple[Hypergraph, Clusters | None]


@dataclass
class Job:
    """A run over one lemma or many. `wanted` has each lemma's spelling variants."""

    connection: Connection
    corpus: OpenCorpus
    background: Background
    wanted: Mapping[Lemma, Sequence[str]]
    settings: Settings
    clustering: bool
    failures: dict[Lemma, Exception] = field(default_factory=dict)

    def run(self) -> None:
        """A lemma that fails is put in `failures`, and the rest go on."""
        stored = catalog.lemmas(self.connection)
        self._stored = {e.lemma: e for e in stored if e.corpus_key == self.corpus.stored.key}
        many = len(self.wanted) > 1
        self._bar = track(None, "Lemmas", total=len(self.wanted), disable=not many, smoothing=0)
        writer = ThreadPoolExecutor(1)
        waiting: deque[Future[None]] = deque()
        try:
            for targets in self._batches():
                materials = gather(targets, self.background, self.settings)
                items = ((*pair, self.clustering) for pair in zip(targets, materials, strict=True))
                for target, built in zip(
                    targets, spread(_build, self.settings, items), strict=True
                ):
                    waiting.append(writer.submit(self._store, target, built))
                    if len(waiting) > WRITES_WAITING:
                        waiting.popleft().result()
            while waiting:
                waiting.popleft().result()
        finally:
            writer.shutdown(cancel_futures=True)
            self._bar.close()
        if many and len(self.failures) < len(self.wanted):
            with writing(self.connection) as last:
                last.end_job([self.corpus.stored.lemma_key(lemma) for lemma in self.wanted])

    def _batches(self) -> Iterator[list[Target]]:
        targets, size = self._targets(), FIRST_BATCH
        while batch := list(islice(targets, min(size, BATCH_INSTANCES // self.settings.sample))):
            yield batch
            size *= 8

    def _targets(self) -> Iterator[Target]:
        for lemma in self.wanted:
            try:
                target = self._target(lemma)
            except ServerError:
                raise
            except WsigraphError as error:
                self.failures[lemma] = error
                self._bar.update()
                continue
            if lemma in self._stored and self._stored[lemma].job == (self._mark(target) or ""):
                log.info("%s was finished by the interrupted run.", lemma)
                self._bar.update()
            else:
                yield target

    def _target(self, lemma: Lemma) -> Target:
        """A fresh sample, with the stored instances that edits rest on or whose text is gone."""
        old = self._old(lemma) if lemma in self._stored else None
        if old and (changes := _changes(old.settings, self.settings)):
            log.info("%s was last loaded with other settings: %s.", lemma, changes)
        kept = [use for use in old.instances if self.corpus.lost(use)] if old else []
        try:
            settings = self.settings
            found = self.corpus.text.find(
                lemma, settings.sample, settings.seed, self._variants(lemma)
            )
        except NotFoundError:
            if not kept:
                raise
            found = Target(lemma, [], 0)
        sample = recognised(old, found.instances) if old else list(found.instances)
        ids = {use.id for use in sample}
        sample += [use for use in kept if use.id not in ids]
        frequency = found.frequency + len(sample) - len(ids)
        sample += anchors(old, sample) if old else []
        if self.clustering and len(sample) < MIN_INSTANCES and not settings.senses:
            log.warning(
                "%s has too few instances (%d) for more than one sense.", lemma, len(sample)
            )
        return Target(lemma, sample, max(frequency, len(sample)))

    def _store(self, target: Target, built: Built | Exception) -> None:
        lemma = target.lemma
        if isinstance(built, Exception):
            self.failures[lemma] = built
        else:
            entry = Entry(*target, built[0], self.settings, variants=self._variants(lemma))
            with writing(self.connection) as writer:
                old = self._old(lemma)
                if old and anchors(old, entry.instances):
                    message = f"{lemma} was edited while it was being loaded; load it again."
                    self.failures[lemma] = WsigraphError(message)
                else:
                    entry = reloaded(old, entry, built[1])
                    writer.replace(entry, self.corpus.stored, self._mark(target))
        self._bar.update()

    def _old(self, lemma: Lemma) -> Entry | None:
        try:
            return read_entry(
                self.connection, self.corpus.stored.lemma_key(lemma), hyperedges=False
            )
        except NotFoundError:
            return None

    def _variants(self, lemma: Lemma) -> tuple[str, ...]:
        stored = self._stored[lemma].variants if lemma in self._stored else ()
        return tuple(self.wanted[lemma]) or stored

    def _mark(self, target: Target) -> str | None:
        """What a run over many lemmas leaves on each one that it finishes, until the run ends."""
        if len(self.wanted) == 1:
            return None
        uses = [(use.id, use.text) for use in target.instances]
        return nodes.key(self.settings, self.clustering, self.background.size, uses)


def _changes(old: Settings, new: Settings) -> str:
    names = ("edges", "model", "sample", "seed", "parameters")
    pairs = ((name, getattr(old, name), getattr(new, name)) for name in names)
    return "; ".join(f"{name} {then}, now {now}" for name, then, now in pairs if then != now)


def _build(settings: Settings, item: tuple[Target, Materials, bool]) -> Built | Exception:
    target, materials, clustering = item
    try:
        hypergraph = build(target, materials, settings)
        return hypergraph, cluster(hypergraph, settings) if clustering else None
    except Exception as error:
        return error
