"""One source's sentences in SQLite, with a full-text index of their words and lemmas."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from wsigraph.core.folders import replacing
from wsigraph.core.instance import Document, Instance, Token
from wsigraph.loaders.index.writing import About, term, write
from wsigraph.loaders.matching.matcher import WINDOW, Matcher
from wsigraph.loaders.reading.passage import Mark, Passage
from wsigraph.loaders.reading.reader import Reader
from wsigraph.loaders.reading.sources import state
from wsigraph.text.tokens import tokenize

PASSAGE = """
SELECT documents.document, text, position, notes FROM sentences
JOIN documents ON documents.id = sentences.document WHERE sentences.id = ?
"""
COPIES = """
SELECT sentences.id FROM search(:query) JOIN sentences ON sentences.id = search.rowid
JOIN documents ON documents.id = sentences.document WHERE instr(text, :text)
ORDER BY name != :name, substr(name, -length(:name)) != :name, abs(position - :position), 1
"""
CLUES = 4  # words by which a sentence is looked up
# A finished index is given this time of change, so any later write to it shows.
SEALED = 1_000_000_000

NOTES = msgspec.msgpack.Decoder(tuple[tuple[Token, ...], Mark | None, bool])
DOCUMENT = msgspec.msgpack.Decoder(Document)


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
            if path.stat().st_mtime == SEALED and cls(path)._is_current(stamp):
                return cls(path)
        with replacing(path) as draft:
            write(draft, stamp, reader)
            os.utime(draft, (SEALED, SEALED))
        return cls(path)

    def _is_current(self, stamp: str) -> bool:
        included = self.about.summary.included
        return self.about.stamp == stamp and all(state(p) == included[p] for p in included)

    def occurrences(self, words: Iterable[str]) -> np.ndarray:
        """In order, the number of the sentence of each occurrence of any of the words."""
        query = "SELECT group_concat(doc) FROM postings WHERE term = ?"
        lists = (self.database.execute(query, [word]).fetchone()[0] for word in words)
        return np.sort(np.fromstring(",".join(filter(None, lists)), np.int64, sep=","))

    def candidates(self, matcher: Matcher) -> list[int]:
        """The sentences that have all the words of a spelling, or have it as a lemma."""
        written = [" AND ".join(map(_any_of, pattern)) for pattern in matcher.patterns]
        lemmas = _any_of(map(term, matcher.spellings))
        query = " OR ".join([*(f"words: ({words})" for words in written), f"lemmas: {lemmas}"])
        rows = self.database.execute("SELECT rowid FROM search(?) ORDER BY rowid", [query])
        return [number for (number,) in rows]

    def copies(self, use: Instance) -> Iterator[int]:
        """The sentences that hold an instance's text, the nearest to its old place first."""
        words = tokenize(use.text)
        if len(use.text) > WINDOW:  # it may be a part of a sentence, cut within a word
            words = words[1:-1] or words
        values = {
            "query": _rarest(words),
            "text": use.text,
            "name": use.document.name,
            "position": use.position,
        }
        return (number for (number,) in self.database.execute(COPIES, values))

    def passage(self, number: int) -> Passage:
        document, text, position, notes = self.database.execute(PASSAGE, [number]).fetchone()
        annotations = NOTES.decode(notes) if notes else ((), None, False)
        return Passage(DOCUMENT.decode(document), text, position, *annotations)

    def texts(self, first: int, count: int) -> Iterator[str]:
        query = "SELECT text FROM sentences WHERE id >= ? ORDER BY id LIMIT ?"
        return (text for (text,) in self.database.execute(query, [first, count]))

    def vocabulary(self, lemmas: bool) -> dict[str, int]:
        """The counts of the commonest words, or of the lemmas that the files give."""
        query = "SELECT replace(term, '_', ' '), count FROM vocabulary WHERE is_lemma = ?"
        return dict(self.database.execute(query, [lemmas]))


def _rarest(words: Iterable[str]) -> str:
    """A query for the longest words, as these are rare: a common word is slow to look up."""
    longest = sorted(dict.fromkeys(words), key=len, reverse=True)[:CLUES]
    return " AND ".join(_any_of([word]) for word in longest) or '""'


def _any_of(terms: Iterable[str]) -> str:
    return "(" + " OR ".join('"' + term.replace('"', '""') + '"' for term in terms) + ")"
