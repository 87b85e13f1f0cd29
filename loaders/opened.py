"""Joining the text that a user names to what the graph already knows of its corpus."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from wsigraph.errors import InputError, UsageError
from wsigraph.graph import catalog, nodes
from wsigraph.graph.catalog import StoredCorpus
from wsigraph.graph.connection import Connection
from wsigraph.instance import Instance, Lemma
from wsigraph.loaders import sources
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.options import ReadOptions
from wsigraph.loaders.sources import Source
from wsigraph.progress import log
from wsigraph.settings import Settings


class OpenCorpus(NamedTuple):
    stored: StoredCorpus
    text: Corpus

    def lost(self, use: Instance) -> bool:
        """Whether a stored instance is all that is left of its source."""
        return use.document.source not in self.text.keys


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
) -> OpenCorpus:
    """The given text and the rest of its corpus. With no text, the corpus that is meant."""
    if len(given) > 1 and not name:
        raise UsageError("Several paths make one corpus only under a name; add --name.")
    paths = [source for source in given if sources.is_path(source)]
    for path in paths:
        sources.listing(path)  # a wrong path should not cost a server start
    if connection.warm_up() and paths and all(map(_is_there, paths)):
        Corpus([(path, _absolute(options)) for path in paths], language or Settings().language)

    stored = _stored(connection, given, name, lemmas)
    language = language or (stored.language if stored else Settings().language)
    earlier = dict(stored.sources) if stored else {}
    parts = {key: (key, msgspec.convert(how, ReadOptions)) for key, how in earlier.items()}
    parts = {key: part for key, part in parts.items() if _is_there(key)}
    parts |= {sources.locate(path)[0]: (str(path), _absolute(options)) for path in paths}
    passing = [(source, options) for source in given if not sources.is_path(source)]
    if not parts and not passing:
        raise InputError(f"The text of {stored} is gone; say where it is now with --corpus.")
    text = Corpus([*(parts[key] for key in sorted(parts)), *passing], language)
    log.info("%s", text.summary)
    for key in sorted(earlier.keys() - set(text.keys)):
        log.info("%s cannot be read again, so its stored instances stay as they are.", key)

    known: dict[str, dict[str, object]] = earlier | {key: {} for key in text.keys}
    known |= {key: msgspec.to_builtins(how) for key, (_, how) in parts.items()}
    if stored:
        return OpenCorpus(StoredCorpus(stored.key, stored.name, language, known), text)
    key = nodes.key("named corpus", name) if name else nodes.key("corpus", text.keys[0])
    return OpenCorpus(StoredCorpus(key, name or text.names[0], language, known), text)


def _stored(
    connection: Connection, given: Sequence[Source], name: str | None, lemmas: Sequence[Lemma]
) -> StoredCorpus | None:
    found = catalog.corpora(connection, name)
    if given and not name:
        key = sources.is_path(given[0]) and nodes.key("corpus", sources.locate(given[0])[0])
        return next((corpus for corpus in found if corpus.key == key), None)
    if not found and not given:
        raise UsageError("There is no text to read; give a file or a folder with --corpus.")
    if not name and lemmas:
        holding = {each.corpus_key for each in catalog.lemmas(connection, text=lemmas[0].text)}
        found = [corpus for corpus in found if corpus.key in holding] or found
    return catalog.one_corpus(found, "There are several corpora") if found else None


def _is_there(path: str | os.PathLike[str]) -> bool:
    """Whether there are files to read, and to read again: a pipe gives its text only once."""
    try:
        return any(file.is_file() for _, file in sources.listing(path))
    except InputError:
        return False


def _absolute(options: ReadOptions) -> ReadOptions:
    """Stored options must mean the same from another working folder."""
    metadata = options.metadata and sources.locate(options.metadata)[0]
    return msgspec.structs.replace(options, metadata=metadata)
