"""Turning the options of `load` and `induce` into a job, and running it."""

from collections.abc import Sequence
from typing import Any

from wsigraph.core import workers
from wsigraph.core.errors import UsageError, WsigraphError
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.load import Job
from wsigraph.loaders.matching.headwords import headwords
from wsigraph.loaders.opened import as_sources, open_corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.senses import registry


def load(
    connection: Connection,
    lemmas: Sequence[str],
    corpus: Source | None,
    clustering: bool,
    *,
    name: str | None = None,
    top: int | None = None,
    variants: Sequence[str] = (),
    background: Source | None = None,
    forget: str | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> tuple[list[StoredLemma], dict[str, str]]:
    """The lemmas that were stored, and why each of the others failed. Raises if all did."""
    wanted = headwords(lemmas, variants)
    if not wanted and not (top and top > 0):
        raise UsageError("Say which words to load: lemmas, --lemmas FILE or --top N.")
    fields = [field for field in ReadOptions.__struct_fields__ if field in options]
    reading = ReadOptions(**{field: options.pop(field) for field in fields})
    settings = registry.checked(Settings().choose(**options))

    with workers.on(scheduler):
        given, language = as_sources(corpus), options.get("language")
        opened = open_corpus(connection, given, reading, name, language, list(wanted), forget)
        settings = settings.choose(language=opened.stored.language)
        for lemma in opened.text.frequent_lemmas(top) if top else ():
            wanted.setdefault(lemma, ())
        text = opened.text
        if background is not None:
            text = Corpus.open(background, language=settings.language)
        job = Job(connection, opened, text, wanted, settings, clustering)
        job.run()

    failures = {str(lemma): _reason(error) for lemma, error in job.failures.items()}
    errors = list(job.failures.items())
    fatal = errors.pop()[1] if len(errors) == len(wanted) > 0 else None
    for lemma, _ in errors:
        log.warning("%s failed: %s", lemma, failures[str(lemma)])
    if fatal:
        raise fatal
    stored = {each.key: each for each in catalog.lemmas(connection)}
    done = [opened.stored.lemma_key(lemma) for lemma in wanted if lemma not in job.failures]
    return [stored[key] for key in done if key in stored], failures


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, WsigraphError) else repr(error)
