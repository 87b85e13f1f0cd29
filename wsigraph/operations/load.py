"""Loading lemmas from a corpus, and inducing their senses."""

from collections.abc import Sequence

from msgspec import Struct

from wsigraph.core import workers
from wsigraph.core.errors import NotFoundError, UsageError, WsigraphError
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import Listener, log, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.write import writing
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.index import shelves
from wsigraph.loaders.matching.headwords import headwords
from wsigraph.loaders.opened import CorpusRequest, OpenCorpus, open_corpus
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations.dictionary import Dictionary, given_articles
from wsigraph.operations.job import Job, Task
from wsigraph.operations.show import (
    InventorySummary,
    LemmaSummary,
    inventory_summary,
    lemma_summaries,
)
from wsigraph.senses import registry

Failures = dict[str, str]  # why each lemma was not stored


class LoadRequest(Struct, frozen=True, kw_only=True):
    """The lemmas named, and the `top` most frequent ones. Each keeps the settings not chosen."""

    lemmas: Sequence[str] = ()
    top: int | None = None
    variants: Sequence[str] = ()
    corpus: CorpusRequest = CorpusRequest()
    background: Source | None = None
    choices: Choices = Choices()
    scheduler: str | None = None
    dictionary: Dictionary = None


class Loaded(Struct, frozen=True):
    """The lemmas that were stored."""

    lemmas: list[LemmaSummary]
    failures: Failures


class Induced(Struct, frozen=True):
    """The senses of the lemmas that were stored."""

    inventories: list[InventorySummary]
    failures: Failures


def load(connection: Connection, request: LoadRequest, progress: Listener | None = None) -> Loaded:
    """Store each lemma's hypergraph. One that has senses labels its new instances with them."""
    if request.dictionary is not None:
        raise UsageError("A dictionary shapes a cut; give `dictionary=` to `induce` or `cluster`.")
    with reporting(progress):
        stored, failures = _run(connection, request, recut=False)
    return Loaded(lemma_summaries(stored), failures)


def induce(
    connection: Connection, request: LoadRequest, progress: Listener | None = None
) -> Induced:
    """Load each lemma and cut it. If all of them fail, the error is raised."""
    with reporting(progress):
        stored, failures = _run(connection, request, recut=True)
    inventories = [inventory_summary(connection, each) for each in stored if each.senses]
    return Induced(inventories, failures)


def _run(
    connection: Connection, request: LoadRequest, recut: bool
) -> tuple[list[StoredLemma], Failures]:
    wanted, top = headwords(request.lemmas, request.variants), max(request.top or 0, 0)
    if not (wanted or top or request.corpus.forget):
        raise UsageError("Say which words to load: name them, or give `lemmas=` or `top=`.")
    registry.checked(Settings().with_choices(request.choices))  # before any slow work

    with workers.on(request.scheduler):
        corpus = open_corpus(connection, request.corpus, request.choices.language, list(wanted))
        for lemma in corpus.text.frequent_lemmas(top) if top else ():
            wanted.setdefault(lemma, ())
        stored = {each.lemma: each for each in _stored_in(connection, corpus)}
        tasks = [
            _task(lemma, variants, stored.get(lemma), corpus, request.choices, recut)
            for lemma, variants in wanted.items()
        ]
        spellings = {task.lemma: task.variants for task in tasks}
        articles = given_articles(request.dictionary, spellings, corpus.stored.language)
        tasks = [task._replace(article=articles.get(task.lemma)) for task in tasks]
        holders = (
            catalog.holders(connection, corpus.stored, corpus.forgotten) if corpus.forgotten else []
        )
        others = [each for each in holders if each.lemma not in wanted]
        tasks += [_task(each.lemma, (), each, corpus, Choices(), recut=False) for each in others]
        background = corpus.text
        if request.background is not None:
            background = Corpus.open(request.background, language=corpus.stored.language)
        errors = Job(connection, corpus, background, tasks).run()

    emptied = [each for each in holders if isinstance(errors.get(each.lemma), NotFoundError)]
    if corpus.forgotten:
        _forget(connection, corpus, corpus.forgotten, emptied)
    shelves.prune([corpus.forgotten] if corpus.forgotten else [])
    for each in emptied:
        del errors[each.lemma]
    failures = _reported(errors, len(tasks))
    stored = {each.lemma: each for each in _stored_in(connection, corpus)}
    done = [task.lemma for task in tasks if task.lemma not in errors]
    return [stored[lemma] for lemma in done if lemma in stored], failures


def _stored_in(connection: Connection, corpus: OpenCorpus) -> list[StoredLemma]:
    return [each for each in catalog.lemmas(connection) if each.corpus_key == corpus.stored.key]


def _task(
    lemma: Lemma,
    variants: Sequence[str],
    stored: StoredLemma | None,
    corpus: OpenCorpus,
    choices: Choices,
    recut: bool,
) -> Task:
    settings = (stored.lasting_settings() if stored else Settings()).with_choices(choices)
    settings = registry.checked(settings.with_choices(Choices(language=corpus.stored.language)))
    variants = tuple(variants) or (stored.variants if stored else ())
    return Task(lemma, variants, settings, recut, stored)


def _forget(
    connection: Connection, corpus: OpenCorpus, source: str, emptied: Sequence[StoredLemma]
) -> None:
    with writing(connection) as writer:
        writer.drop([each.key for each in emptied])
        writer.forget(corpus.stored, source)
    for each in emptied:
        log.warning("%s had all its instances in %s, and is dropped.", each.lemma, source)


def _reported(errors: dict[Lemma, Exception], attempted: int) -> Failures:
    """Log why lemmas failed. If every one did, the last error is raised instead."""
    failures = {
        str(lemma): str(error) if isinstance(error, WsigraphError) else repr(error)
        for lemma, error in errors.items()
    }
    all_failed = len(errors) == attempted > 0
    for lemma, reason in list(failures.items())[: -1 if all_failed else None]:
        log.warning("%s failed: %s", lemma, reason)
    if all_failed:
        raise list(errors.values())[-1]
    return failures
