"""Writing an index, in one streaming pass."""

import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wsigraph.core.instance import Document
from wsigraph.core.progress import track
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.reader import Reader
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.tokens import spaced, tokenize

# The full-text table is fed finished tokens, which its `ascii` tokenizer leaves as they are.
SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE about (about BLOB);
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, name TEXT UNIQUE, year INT, first_sentence INT, document BLOB);
CREATE TABLE lengths (batch BLOB);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, document INT, position INT, text TEXT, notes BLOB);
CREATE TABLE vocabulary (term TEXT, is_lemma INT, count INT, PRIMARY KEY (term, is_lemma))
WITHOUT ROWID;
CREATE VIRTUAL TABLE search USING fts5(
    words, lemmas, content='', columnsize=0, tokenize="ascii tokenchars '''_'");
INSERT INTO search (search, rank)
VALUES ('hashsize', 67108864), ('automerge', 0), ('crisismerge', 64);
CREATE VIRTUAL TABLE postings USING fts5vocab(search, instance);
CREATE VIRTUAL TABLE terms USING fts5vocab(search, col);
"""
VOCABULARY = """
INSERT INTO vocabulary SELECT term, col = 'lemmas', cnt FROM terms
"""
WORDS = "SELECT coalesce(sum(count), 0) FROM vocabulary WHERE NOT is_lemma"
ANY_LEMMA = "SELECT 1 FROM vocabulary WHERE is_lemma"
# A whole batch in one statement, so that SQLite works on it while Python reads the next.
SEARCHABLE = """
INSERT INTO search (rowid, words, lemmas)
SELECT ? + key, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
"""
BATCH = 2**21  # characters written at once


class About(Struct):
    """`stamp` is that of the files that were read; `annotated` is true if any had tags or marks.

    `years` counts the dated documents.
    """

    stamp: str
    summary: Summary
    language: str
    annotated: bool = False
    marked: bool = False
    lemmatised: bool = False
    years: dict[int, int] = {}


def write(path: Path, stamp: str, reader: Reader) -> None:
    summary, language = reader.summary, reader.language
    about = About(stamp, summary, language)
    with (
        closing(sqlite3.connect(path, check_same_thread=False)) as database,
        ThreadPoolExecutor(1) as writer,
        track(None, "Indexing", unit=" sentences", unit_scale=True) as bar,
    ):
        pending = writer.submit(database.executescript, SCHEMA)
        last = None
        for batch in _batches(reader):
            terms = [(spaced(p.text, language), _lemmas(p)) for p in batch]
            pending.result()
            _add_sentences(database, batch, last, about)
            database.execute("INSERT INTO lengths VALUES (?)", [_lengths(terms).tobytes()])
            values = (summary.sentences, msgspec.json.encode(terms).decode())
            pending = writer.submit(database.execute, SEARCHABLE, values)
            last = batch[-1].document
            summary.sentences += len(batch)
            bar.update(len(batch))
        pending.result()
        database.commit()
        database.execute(VOCABULARY)
        (summary.words,) = database.execute(WORDS).fetchone()
        if about.annotated:
            about.lemmatised = bool(database.execute(ANY_LEMMA).fetchone())
        database.execute("INSERT INTO about VALUES (?)", [msgspec.msgpack.encode(about)])
        database.commit()


def _add_sentences(
    database: sqlite3.Connection, batch: list[Passage], last: Document | None, about: About
) -> None:
    rows = []
    for number, passage in enumerate(batch, about.summary.sentences):
        document, text, position, tokens, mark, has_tags, _, particles = passage
        if document is not last:
            _add_document(database, last := document, number, about)
        notes = None
        if tokens or mark:
            about.annotated, about.marked = True, about.marked or mark is not None
            notes = msgspec.msgpack.encode((tokens, mark, has_tags, particles))
        rows.append((number, about.summary.documents, position, text, notes))
    database.executemany("INSERT INTO sentences VALUES (?, ?, ?, ?, ?)", rows)


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 100
        if size > BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _add_document(
    database: sqlite3.Connection, document: Document, first_sentence: int, about: About
) -> None:
    """Rows that share an id are told apart by their number."""
    about.summary.documents += 1
    number, year = about.summary.documents, document.year
    if year is not None:
        about.years[year] = about.years.get(year, 0) + 1
    query = "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?, ?)"
    while not database.execute(
        query, [number, document.name, year, first_sentence, msgspec.msgpack.encode(document)]
    ).rowcount:
        document = replace(document, name=f"{document.name} ({number})")


def _lengths(terms: list[tuple[str, str]]) -> np.ndarray:
    """The number of words in each sentence, counted far faster than by splitting it."""
    text = np.frombuffer("\n".join(["", *(words for words, _ in terms), ""]).encode(), np.uint8)
    is_blank = text <= ord(" ")
    word_starts = np.flatnonzero(is_blank[:-1] > is_blank[1:])
    return np.diff(np.searchsorted(word_starts, np.flatnonzero(text == ord("\n")))).astype("<u4")


def _lemmas(passage: Passage) -> str:
    tokens, mark = passage.tokens, passage.mark
    if mark and mark.lemma:
        return term(mark.lemma.text)
    return " ".join(term(token.lemma) for token in tokens) if tokens else ""


def term(lemma: str) -> str:
    """A lemma as one term of the index."""
    return lemma if lemma.isalnum() else "_".join(tokenize(lemma))
