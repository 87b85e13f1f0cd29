"""Which corpora and lemmas are stored, and which of them a user means."""

import difflib
import os
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct
from neo4j import Record

from wsigraph.core.digest import digest
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.core.settings import Settings
from wsigraph.graph.connection import Connection


class StoredCorpus(Struct, frozen=True):
    """`sources` has the options for reading each of its paths, or None for one to forget."""

    key: str
    name: str
    language: str
    sources: dict[str, dict[str, object] | None]

    def lemma_key(self, lemma: Lemma) -> str:
        return digest("lemma", self.key, lemma.text, lemma.pos)

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.sources)})"


class StoredLemma(Struct, frozen=True, rename="camel"):
    key: str
    text: str
    pos: str
    corpus_key: str
    corpus: str
    settings: str
    variants: tuple[str, ...]
    job: str | None
    frequency: int
    instances: int
    cut_settings: str | None
    method: str | None
    senses: int

    @property
    def lemma(self) -> Lemma:
        return Lemma(self.text, self.pos)

    @property
    def language(self) -> str:
        return self.lasting_settings().language

    def load_settings(self) -> Settings:
        """Those of the last load."""
        return msgspec.json.decode(self.settings, type=Settings)

    def lasting_settings(self) -> Settings:
        """What a reload starts from: the last load's settings, and the last cut's method.

        A fixed number of senses does not last, since new text may hold a new sense.
        """
        loaded = self.load_settings()
        cut = msgspec.json.decode(self.cut_settings or self.settings, type=Settings)
        return msgspec.structs.replace(
            loaded,
            method=cut.method,
            granularity=cut.granularity,
            parameters=loaded.parameters | cut.parameters,
            senses=None,
        )


def corpora(connection: Connection, name: str | None = None) -> list[StoredCorpus]:
    """All corpora, or those of this name, or else those made from this path."""
    found = [
        StoredCorpus(row["key"], row["name"], row["language"], msgspec.json.decode(row["sources"]))
        for row in _whole(connection.read("read/corpora"), "key", "name", "language", "sources")
    ]
    if name is None:
        return found
    path = str(Path(name).expanduser().resolve())
    return (
        [corpus for corpus in found if corpus.name == name]
        or [corpus for corpus in found if corpus.key == digest("corpus", path)]
        or [corpus for corpus in found if {name, path} & corpus.sources.keys()]
    )


def require_named(connection: Connection, name: str) -> list[StoredCorpus]:
    if not (named := corpora(connection, name)):
        known = ", ".join(corpus.name for corpus in corpora(connection)) or "none yet"
        raise NotFoundError(f"No corpus is called {name!r}; those stored are: {known}.")
    return named


def one_corpus(candidates: list[StoredCorpus], problem: str) -> StoredCorpus:
    if len(candidates) > 1:
        listed = "; ".join(map(str, candidates))
        raise UsageError(f"{problem}: {listed}; choose one by its name or path with `name=`.")
    return candidates[0]


def lemmas(
    connection: Connection, name: str | None = None, text: str | None = None
) -> list[StoredLemma]:
    """The stored lemmas: all, or those of one corpus, or those of one spelling."""
    needed = "key", "text", "pos", "corpusKey", "corpus", "settings", "variants", "frequency"
    rows = _whole(connection.read("read/lemmas", lemma=text), *needed)
    found = [msgspec.convert(dict(row), StoredLemma) for row in rows]
    if name is None:
        return found
    keys = {corpus.key for corpus in require_named(connection, name)}
    return [each for each in found if each.corpus_key in keys]


def find(connection: Connection, lemma: Lemma, name: str | None = None) -> StoredLemma:
    """The one stored lemma that is meant. `bank` finds `bank.n` if there is no other."""
    spelled = lemmas(connection, name, lemma.text)
    found = [each for each in spelled if each.pos == lemma.pos]
    if not found and not lemma.pos and len({each.pos for each in spelled}) == 1:
        found = spelled
    if not found:
        stored = sorted({str(each.lemma) for each in spelled or lemmas(connection, name)})
        near = stored if spelled else difflib.get_close_matches(str(lemma), stored)
        hint = f"did you mean {' or '.join(near)}?" if near else "induce it first."
        raise NotFoundError(f"{lemma} is not stored{f' in {name}' if name else ''}; {hint}")
    if len(found) > 1:
        keys = {each.corpus_key for each in found}
        several = [corpus for corpus in corpora(connection) if corpus.key in keys]
        one_corpus(several, f"{lemma} is in several corpora")
    return found[0]


def select(
    connection: Connection, wanted: Iterable[Lemma], name: str | None, clustered: bool
) -> list[StoredLemma]:
    """The lemmas named, or all if none is. With `clustered`, they must have senses."""
    chosen = list(dict.fromkeys(find(connection, lemma, name) for lemma in wanted))
    for each in chosen:
        if clustered and not each.senses:
            raise NotFoundError(f"{each.lemma} has no senses yet; cluster it first.")
    if not chosen and name:
        one_corpus(require_named(connection, name), f"Several corpora are called {name}")
    chosen = chosen or [each for each in lemmas(connection, name) if each.senses or not clustered]
    if not chosen:
        raise NotFoundError("No senses are stored yet; induce a word, or run `wsigraph demo`.")
    return chosen


def holders(connection: Connection, corpus: StoredCorpus, source: str) -> list[StoredLemma]:
    """The corpus's lemmas that have instances from a source."""
    owners = {record["owner"] for record in connection.read("read/holders", **within(source))}
    found = (each for each in lemmas(connection) if each.corpus_key == corpus.key)
    return [each for each in found if each.key in owners]


def within(source: str) -> dict[str, str]:
    """The parameters that select a source's documents, also from before it took in a subfolder."""
    return {"source": source, "inside": source + os.sep}


def _whole(records: list[Record], *needed: str) -> list[Record]:
    """A node that another command is just creating or dropping reads as nulls."""
    return [record for record in records if all(record[name] is not None for name in needed)]
