"""Joining the text that a user names to what the graph already knows of its corpus."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from wsigraph.core.errors import InputError, UsageError, WsigraphError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings
from wsigraph.graph import catalog, nodes
from wsigraph.graph.catalog import StoredCorpus
from wsigraph.graph.connection import Connection
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading import sources
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source

How = dict[str, object]  # the options for reading a source


class OpenCorpus(NamedTuple):
    stored: StoredCorpus
    text: Corpus

    def lost(self, use: Instance) -> bool:
        """Whether a stored instance is all that is left of its source."""
        source = use.document.source
        return self.stored.sources.get(source) is not None and source not in self.text.keys


def as_sources(corpus: Source | None) -> list[Source]:
    """One source, or each Path of a list. A list of strings is the text itself."""
    if isinstance(corpus, list | tuple) and corpus and isinstance(corpus[0], os.PathLike):
        return [os.fspath(path) for path in corpus]
    return [] if corpus is None else [corpus]


def open_corpus(
    connection: Connection,
    given: Sequence[Source],
    options: ReadOptions,
    name: str | None,
    language: str | None,
    lemmas: Sequence[Lemma],
    forget: str | os.PathLike[str] | None = None,
) -> OpenCorpus:
    """The given text and the rest of its corpus. With no text, the corpus that is meant."""
    if len(given) > 1 and not name:
        raise UsageError("Several paths make one corpus only under a name; add --name.")
    for path in filter(sources.is_path, given):
        sources.listing(path)  # a wrong path should not cost a server start
    paths = [sources.locate(path)[0] for path in given if sources.is_path(path)]
    passing = [(source, options) for source in given if not sources.is_path(source)]
    if connection.warm_up() and paths:
        with suppress(WsigraphError):  # the stored options may settle it
            how = _laid_over({}, options)
            Corpus([(path, _options(how)) for path in paths], language or Settings().language)

    stored = _stored(connection, given, name, lemmas)
    language = language or (stored.language if stored else Settings().language)
    known = dict(stored.sources) if stored else {}
    known |= {path: _laid_over(known.get(path), options) for path in (paths if given else known)}
    known |= dict.fromkeys(_forgotten(known, forget))
    readable = {key: how for key, how in known.items() if how is not None and _is_there(key)}
    if stored and not readable and not passing:
        remedy = f"say where it is now with --corpus PATH --name {stored.name}"
        raise InputError(f"The text of {stored} is gone; {remedy}.")
    parts = [(key, _options(readable[key])) for key in sorted(readable)]
    text = Corpus([*parts, *passing], language)
    log.info("%s", text.summary)
    for key in sorted(
        key for key, how in known.items() if how is not None and key not in text.keys
    ):
        log.info("%s cannot be read again, so its instances stay until you --forget it.", key)

    known |= {key: {} for key in text.keys if key not in known}
    if stored:
        return OpenCorpus(StoredCorpus(stored.key, stored.name, language, known), text)
    key = nodes.key("named corpus", name) if name else nodes.key("corpus", (paths or text.keys)[0])
    name = name or text.names[0]
    if namesakes := catalog.corpora(connection, name):
        log.warning("This is a new corpus beside %s; --name %s adds to that.", namesakes[0], name)
    return OpenCorpus(StoredCorpus(key, name, language, known), text)


def _stored(
    connection: Connection, given: Sequence[Source], name: str | None, lemmas: Sequence[Lemma]
) -> StoredCorpus | None:
    if name:
        found = (catalog.corpora if given else catalog.require_named)(connection, name)
    elif given:
        key = sources.is_path(given[0]) and nodes.key("corpus", sources.locate(given[0])[0])
        found = [corpus for corpus in catalog.corpora(connection) if corpus.key == key]
    else:
        if not (found := catalog.corpora(connection)):
            raise UsageError("There is no text to read; give a file or a folder with --corpus.")
        texts = {lemma.text for lemma in lemmas}
        holding = {each.corpus_key for each in catalog.lemmas(connection) if each.text in texts}
        found = [corpus for corpus in found if corpus.key in holding] or found
    return catalog.one_corpus(found, "There are several corpora") if found else None


def _forgotten(known: Mapping[str, How | None], forget: str | os.PathLike[str] | None) -> list[str]:
    """The source to forget, and those that a folder of the corpus would read a second time."""
    keys = [key for key in known if forget and key in (str(forget), sources.locate(forget)[0])]
    if forget and not keys:
        raise UsageError(f"{forget} is not in this corpus; it has {', '.join(known) or 'no text'}.")
    folders = [Path(key) for key in known if key not in keys and Path(key).is_dir()]
    return keys + [key for key in known if any(folder in Path(key).parents for folder in folders)]


def _laid_over(stored: How | None, options: ReadOptions) -> How:
    """Options that describe files last, so they must mean the same from another working folder."""
    metadata = options.metadata and sources.locate(options.metadata)[0]
    given = msgspec.to_builtins(msgspec.structs.replace(options, metadata=metadata))
    return {name: value for name, value in ((stored or {}) | given).items() if value}


def _options(how: How) -> ReadOptions:
    return msgspec.convert(how, ReadOptions)


def _is_there(path: str | os.PathLike[str]) -> bool:
    """Whether there are files to read, and to read again: a pipe gives its text only once."""
    try:
        return any(file.is_file() for _, file in sources.listing(path))
    except InputError:
        return False
