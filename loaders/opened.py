"""Joining the text that a user names to what the graph already knows of its corpus."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from wsigraph.core.digest import digest
from wsigraph.core.errors import InputError, UsageError, WsigraphError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredCorpus
from wsigraph.graph.connection import Connection
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading import metadata, sources
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source

How = dict[str, object]  # the options for reading a source
Known = dict[str, How | None]  # by source; None for one that leaves the corpus


class CorpusRequest(Struct, frozen=True):
    """Text to add to a corpus, a path to `forget`, or with neither the corpus as it is stored."""

    source: Source | None = None
    name: str | None = None
    reading: ReadOptions = ReadOptions()
    forget: str | os.PathLike[str] | None = None


class OpenCorpus(NamedTuple):
    """A corpus as it will be stored, its text, and the source that it is to forget."""

    stored: StoredCorpus
    text: Corpus
    forgotten: str | None

    def is_last_trace(self, use: Instance) -> bool:
        """Whether a stored instance is all that is left of a source that cannot be read again."""
        source = use.document.source
        return self.stored.sources.get(source) is not None and source not in self.text.keys


def open_corpus(
    connection: Connection, request: CorpusRequest, language: str | None, lemmas: Sequence[Lemma]
) -> OpenCorpus:
    """The given text and the rest of its corpus. With no text, the corpus that is meant."""
    given, name = _listed(request.source), request.name
    if len(given) > 1 and not name:
        raise UsageError("Several paths make one corpus only under a name; add `name=`.")
    for path in filter(sources.is_path, given):
        sources.listing(path)  # a wrong path should not cost a server start
    paths = [sources.locate(path)[0] for path in given if sources.is_path(path)]
    passing = [(source, request.reading) for source in given if not sources.is_path(source)]
    if connection.warm_up() and paths:  # index while the server starts
        with suppress(WsigraphError):  # the stored options may settle it
            reading = _options(_laid_over({}, request.reading))
            Corpus([(path, reading) for path in paths], language or Settings().language)

    stored = _stored(connection, given, name, lemmas)
    language = language or (stored.language if stored else Settings().language)
    known: Known = dict(stored.sources) if stored else {}
    for path in paths if given else list(known):
        known[path] = _laid_over(known.get(path), request.reading)
    forgotten = _forgotten(connection, stored, request.forget) if request.forget else None
    known = _without_nested(known | ({forgotten: None} if forgotten else {}))
    text = _read(known, passing, language, stored)

    known |= {key: {} for key in text.keys if key not in known}
    if stored:
        return OpenCorpus(StoredCorpus(stored.key, stored.name, language, known), text, forgotten)
    key = digest("named corpus", name) if name else digest("corpus", (paths or text.keys)[0])
    name = name or text.names[0]
    if namesakes := catalog.corpora(connection, name):
        log.warning("This is a new corpus beside %s; `name=%s` adds to that.", namesakes[0], name)
    return OpenCorpus(StoredCorpus(key, name, language, known), text, None)


def reopen(stored: StoredCorpus) -> Corpus:
    """All the text of a stored corpus, as it is now."""
    if gone := [key for key in stored.sources if not _is_there(key)]:
        where = gone[0] if Path(gone[0]).is_absolute() else "text that was not in a file"
        raise InputError(f"{stored.name} has {where}, which cannot be read again.")
    readable = [(key, _options(how or {})) for key, how in sorted(stored.sources.items())]
    return Corpus(readable, stored.language)


def _listed(corpus: Source | None) -> list[Source]:
    """One source, or each Path of a list. A list of strings is the text itself."""
    if isinstance(corpus, list | tuple) and corpus and isinstance(corpus[0], os.PathLike):
        return [os.fspath(path) for path in corpus]
    return [] if corpus is None else [corpus]


def _stored(
    connection: Connection, given: Sequence[Source], name: str | None, lemmas: Sequence[Lemma]
) -> StoredCorpus | None:
    if name:
        found = (catalog.corpora if given else catalog.require_named)(connection, name)
    elif given:
        key = sources.is_path(given[0]) and digest("corpus", sources.locate(given[0])[0])
        found = [corpus for corpus in catalog.corpora(connection) if corpus.key == key]
    else:
        if not (found := catalog.corpora(connection)):
            raise UsageError("There is no text to read; give a file or a folder with `corpus=`.")
        texts = {lemma.text for lemma in lemmas}
        holding = {each.corpus_key for each in catalog.lemmas(connection) if each.text in texts}
        found = [corpus for corpus in found if corpus.key in holding] or found
    return catalog.one_corpus(found, "There are several corpora") if found else None


def _read(
    known: Known,
    passing: Sequence[tuple[Source, ReadOptions]],
    language: str,
    stored: StoredCorpus | None,
) -> Corpus:
    present = {key: how for key, how in sorted(known.items()) if how is not None}
    readable = [(key, _options(how)) for key, how in present.items() if _is_there(key)]
    if stored and not present and not passing:
        raise UsageError(f"That is all the text of {stored.name}; drop the corpus instead.")
    if stored and not readable and not passing:
        remedy = f"say where it is now with `corpus=` and `name={stored.name}`"
        raise InputError(f"The text of {stored} is gone; {remedy}.")
    text = Corpus([*readable, *passing], language)
    log.info("%s", text.summary)
    for key in present.keys() - text.keys:
        log.info("%s cannot be read again, so its instances stay until `forget=` names it.", key)
    return text


def _forgotten(
    connection: Connection, stored: StoredCorpus | None, path: str | os.PathLike[str]
) -> str:
    """The source that is meant. An interrupted run may have taken it off the corpus's list."""
    listed = stored.sources if stored else {}
    key = os.fspath(path) if os.fspath(path) in listed else sources.locate(path)[0]
    if key in listed:
        return key
    if holder := next((source for source in listed if Path(key).is_relative_to(source)), None):
        raise UsageError(f"{path} is read with {holder}; move it out of there, and load again.")
    if stored and catalog.holders(connection, stored, key):
        return key
    raise UsageError(f"{path} is not in this corpus; it has {', '.join(listed) or 'no text'}.")


def _without_nested(known: Known) -> Known:
    """A source inside another would be read twice, so it goes, and hands over its metadata."""
    known = dict(known)
    for key in sorted(known, key=len, reverse=True):
        inner = known[key]
        folder = next((str(up) for up in Path(key).parents if known.get(str(up)) is not None), "")
        if inner is not None and (outer := known.get(folder)) is not None:
            tables = [*metadata.paths(_options(outer)), *metadata.paths(_options(inner))]
            joined = (
                {"metadata": os.pathsep.join(dict.fromkeys(map(str, tables)))} if tables else {}
            )
            known[folder], known[key] = outer | joined, None
            for option in inner.keys() - outer.keys() - {"metadata"}:
                log.warning("%s is now read with %s, and so without `%s=`.", key, folder, option)
    return known


def _laid_over(stored: Mapping[str, object] | None, options: ReadOptions) -> How:
    """Merge the given options over the stored ones; make paths absolute."""
    tables = (sources.locate(path)[0] for path in metadata.paths(options))
    absolute = msgspec.structs.replace(
        options, metadata=options.metadata and os.pathsep.join(tables)
    )
    merged = {**(stored or {}), **msgspec.to_builtins(absolute)}
    return {name: value for name, value in merged.items() if value}


def _options(how: How) -> ReadOptions:
    return msgspec.convert(how, ReadOptions)


def _is_there(path: str | os.PathLike[str]) -> bool:
    """Whether there are files to read, and to read again: a pipe gives its text only once."""
    try:
        return any(file.is_file() for _, file in sources.listing(path))
    except InputError:
        return False
