"""One source's sentences in SQLite, with a full-text index of their words and lemmas."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wsigraph.folders import replacing
from wsigraph.instance import Document, Token
from wsigraph.loaders.matcher import Matcher
from wsigraph.loaders.passage import Mark, Passage
from wsigraph.loaders.reader import Reader
from wsigraph.loaders.summary import Summary
from wsigraph.progress import track
from wsigraph.text.tokens import tokenize

# The full-text table is fed finished tokens, which its `ascii` tokenizer leaves as they are.
SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE about (about BLOB);
CREATE TABLE documents (id INTEGER PRIMARY KEY, name TEXT UNIQUE, document BLOB);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, document INT, position INT, text TEXT, notes BLOB);
CREATE VIRTUAL TABLE search USING fts5(
    words, lemmas, content='', columnsize=0, tokenize="ascii tokenchars '''_'");
INSERT INTO search (search, rank) VALUES ('hashsize', 67108864);
CREATE VIRTUAL TABLE postings USING fts5vocab(search, instance);
CREATE VIRTUAL TABLE terms USING fts5vocab(search, col);
"""
VOCABULARY = """
CREATE TABLE vocabulary AS SELECT term, col = 'lemmas' AS is_lemma, cnt AS count FROM terms
ORDER BY cnt DESC, term LIMIT 100000
"""
PASSAGE = """
SELECT documents.document, text, position, notes FROM sentences
JOIN documents ON documents.id = sentences.document WHERE sentences.id = ?
"""
BATCH = 2**21  # characters written at once
# A finished index is given this time of change, so any later write to it shows.
SEALED = 1_000_000_000

NOTES = msgspec.msgpack.Decoder(tuple[tuple[Token, ...], Mark | None])
DOCUMENT = msgspec.msgpack.Decoder(Document)


class About(Struct):
    """`stamp` is that of the files that were read; `annotated` is true if any had tags or marks."""

    stamp: str
    summary: Summary
    annotated: bool = False


class Index:
    def __init__(self, path: Path) -> None:
        address = f"{path.as_uri()}?immutable=1"
        self.database = sqlite3.connect(address, uri=True, check_same_thread=False)
        (about,) = self.database.execute("SELECT about FROM about").fetchone()
        self.about = msgspec.msgpack.decode(about, type=About)

    def __del__(self) -> None:
        with suppress(AttributeError):  # it never opened
            self.database.close()

    @classmethod
    def open(cls, path: Path, stamp: str, reader: Reader) -> "Index":
        """The index at `path`, written anew unless it is whole and has the stamp."""
        with suppress(OSError, sqlite3.DatabaseError, msgspec.DecodeError):
            if path.stat().st_mtime == SEALED and (index := cls(path)).about.stamp == stamp:
                return index
        index = None  # type: ignore[assignment]  # Windows cannot replace an open file
        with replacing(path) as draft:
            with closing(sqlite3.connect(draft)) as database:
                _write(database, stamp, reader)
            os.utime(draft, (SEALED, SEALED))
        return cls(path)

    def occurrences(self, words: Iterable[str]) -> np.ndarray:
        """In order, the number of the sentence of each occurrence of any of the words."""
        query = "SELECT group_concat(doc) FROM postings WHERE term = ?"
        lists = (self.database.execute(query, [word]).fetchone()[0] for word in words)
        return np.sort(np.fromstring(",".join(filter(None, lists)), np.int64, sep=","))

    def candidates(self, matcher: Matcher) -> list[int]:
        """The sentences that have all the words of a spelling, or have it as a lemma."""
        written = [" AND ".join(map(_any_of, pattern)) for pattern in matcher.patterns]
        lemmas = _any_of(map(_term, matcher.spellings))
        query = " OR ".join([*(f"words: ({words})" for words in written), f"lemmas: {lemmas}"])
        rows = self.database.execute("SELECT rowid FROM search(?) ORDER BY rowid", [query])
        return [number for (number,) in rows]

    def passage(self, number: int) -> Passage:
        document, text, position, notes = self.database.execute(PASSAGE, [number]).fetchone()
        tokens, mark = NOTES.decode(notes) if notes else ((), None)
        return Passage(DOCUMENT.decode(document), text, position, tokens, mark)

    def texts(self, first: int, count: int) -> Iterator[str]:
        query = "SELECT text FROM sentences WHERE id >= ? ORDER BY id LIMIT ?"
        return (text for (text,) in self.database.execute(query, [first, count]))

    def vocabulary(self, lemmas: bool) -> dict[str, int]:
        """The counts of the commonest words, or of the lemmas that the files give."""
        query = "SELECT replace(term, '_', ' '), count FROM vocabulary WHERE is_lemma = ?"
        return dict(self.database.execute(query, [lemmas]))


def _write(database: sqlite3.Connection, stamp: str, reader: Reader) -> None:
    database.executescript(SCHEMA)
    about = About(stamp, summary := reader.summary)
    current = None
    with track(None, "Indexing", unit=" words", unit_scale=True) as bar:
        for batch in _batches(reader):
            sentences, terms = [], []
            for document, text, position, tokens, mark in batch:
                if document is not current:
                    current = document
                    _add_document(database, document, summary)
                notes = lemmas = None
                if tokens or mark:
                    about.annotated = True
                    notes, lemmas = msgspec.msgpack.encode((tokens, mark)), _lemmas(tokens, mark)
                words = tokenize(text)
                sentences.append((summary.sentences, summary.documents, position, text, notes))
                terms.append((summary.sentences, " ".join(words), lemmas))
                summary.sentences += 1
                summary.words += len(words)
            database.executemany("INSERT INTO sentences VALUES (?, ?, ?, ?, ?)", sentences)
            database.executemany(
                "INSERT INTO search (rowid, words, lemmas) VALUES (?, ?, ?)", terms
            )
            bar.update(summary.words - bar.n)
    database.commit()
    database.execute(VOCABULARY)
    database.execute("INSERT INTO about VALUES (?)", [msgspec.msgpack.encode(about)])
    database.commit()


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 100
        if size > BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _add_document(database: sqlite3.Connection, document: Document, summary: Summary) -> None:
    """Rows that share an id are told apart by their number."""
    summary.documents += 1
    query = "INSERT OR IGNORE INTO documents VALUES (?, ?, ?)"
    while not database.execute(
        query, [summary.documents, document.name, msgspec.msgpack.encode(document)]
    ).rowcount:
        document = replace(document, name=f"{document.name} ({summary.documents})")


def _lemmas(tokens: tuple[Token, ...], mark: Mark | None) -> str:
    if mark and mark.lemma:
        return _term(mark.lemma.text)
    return " ".join(_term(token.lemma) for token in tokens)


def _term(lemma: str) -> str:
    return lemma if lemma.isalnum() else "_".join(tokenize(lemma))


def _any_of(terms: Iterable[str]) -> str:
    return "(" + " OR ".join('"' + term.replace('"', '""') + '"' for term in terms) + ")"
