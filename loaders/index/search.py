"""One source's sentences in SQLite, with a full-text index of their words and lemmas."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from wsigraph.core.folders import replacing
from wsigraph.core.instance import Document, Instance, Token
from wsigraph.loaders.index.writing import About, term, write
from wsigraph.loaders.matching.matcher import WINDOW, Matcher
from wsigraph.loaders.matching.spelling import Choice, Wildcard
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
EARLIER = """
SELECT sentences.id FROM search(:query) JOIN sentences ON sentences.id = search.rowid
JOIN documents ON documents.id = sentences.document
WHERE year < :year AND abs(length(text) - :length) < 20 ORDER BY year, 1
"""
COUNTS = """
SELECT term, count FROM json_each(?) CROSS JOIN vocabulary ON term = value WHERE is_lemma = ?
"""
BEGINNING_WITH = """
SELECT term, count FROM vocabulary
WHERE term >= :opening AND term < :opening || char(0x10FFFF) AND is_lemma = :lemmas
AND count >= :least
"""
COMMONEST = """
SELECT replace(term, '_', ' '), count FROM vocabulary WHERE is_lemma = ?
ORDER BY count DESC, term LIMIT 100000
"""
MATCHING = """
SELECT count(*) FROM search(?) JOIN sentences ON sentences.id = search.rowid WHERE text GLOB ?
"""
CLUES = 4  # words by which a sentence is looked up
# A finished index is given this time of change, so any later write to it shows.
SEALED = 1_000_000_000

Particles = tuple[tuple[Token, Token], ...]
NOTES = msgspec.msgpack.Decoder(tuple[tuple[Token, ...], Mark | None, bool, Particles])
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

    def counts(self, choice: Choice, lemmas: bool = False) -> dict[str, int]:
        """How often each word occurs that fits, or each such lemma that the files give."""
        if isinstance(choice, Wildcard):
            candidates = self.beginning_with(choice.opening, lemmas)
            return {word: count for word, count in candidates.items() if word in choice}
        listed = msgspec.json.encode(choice).decode()
        return dict(self.database.execute(COUNTS, [listed, lemmas]))

    def beginning_with(self, opening: str, lemmas: bool, least: int = 1) -> dict[str, int]:
        """The counts of the words or lemmas that begin so, and occur at least so often."""
        values = {"opening": opening, "lemmas": lemmas, "least": least}
        return dict(self.database.execute(BEGINNING_WITH, values))

    def candidates(self, matcher: Matcher) -> list[int]:
        """The sentences that have all the words of a spelling, or have it as a lemma or as two."""
        queries = [f"words: ({self._all_of(each.words)})" for each in matcher.spellings]
        lemmas = {*map(term, matcher.lemmas)}
        lemmas.update(*(self.counts(wildcard, lemmas=True) for wildcard in matcher.wildcards))
        queries.append(f"lemmas: {_any_of(lemmas)}")
        for verb, particle in matcher.halves() if self.about.annotated else ():
            queries.append(f"lemmas: {_any_of([term(verb)])} AND words: {_any_of([particle])}")
        query = " OR ".join(f"({each})" for each in queries)
        rows = self.database.execute("SELECT rowid FROM search(?) ORDER BY rowid", [query])
        return [number for (number,) in rows]

    def count_sentences(self, words: Sequence[Choice], glob: str) -> int:
        """How many sentences have all the words, and a text that fits the pattern."""
        query = f"words: ({self._all_of(words)})"
        return self.database.execute(MATCHING, [query, glob]).fetchone()[0]

    def copies(self, use: Instance) -> Iterator[int]:
        """The sentences that hold an instance's text, the nearest to its old place first."""
        values = {
            "query": self._clues(use.text),
            "text": use.text,
            "name": use.document.name,
            "position": use.position,
        }
        return (number for (number,) in self.database.execute(COPIES, values))

    def earlier(self, text: str, year: int) -> Iterator[int]:
        """The sentences from before a year that may have this wording, the oldest first."""
        values = {"query": self._clues(text), "year": year, "length": len(text)}
        return (number for (number,) in self.database.execute(EARLIER, values))

    def passage(self, number: int) -> Passage:
        document, text, position, notes = self.database.execute(PASSAGE, [number]).fetchone()
        tokens, mark, has_tags, particles = NOTES.decode(notes) if notes else ((), None, False, ())
        document = DOCUMENT.decode(document)
        return Passage(document, text, position, tokens, mark, has_tags, particles=particles)

    def texts(self, first: int, count: int) -> Iterator[str]:
        query = "SELECT text FROM sentences WHERE id >= ? ORDER BY id LIMIT ?"
        return (text for (text,) in self.database.execute(query, [first, count]))

    def documents(self) -> Iterator[tuple[int, Document]]:
        """Each document in order, after the number of its first sentence."""
        rows = self.database.execute("SELECT first_sentence, document FROM documents ORDER BY id")
        return ((first, DOCUMENT.decode(document)) for first, document in rows)

    def lengths(self) -> np.ndarray:
        """The number of words in each sentence."""
        rows = self.database.execute("SELECT batch FROM lengths ORDER BY rowid")
        return np.frombuffer(b"".join(batch for (batch,) in rows), "<u4")

    def vocabulary(self, lemmas: bool) -> dict[str, int]:
        """The counts of the commonest words, or of the lemmas that the files give."""
        return dict(self.database.execute(COMMONEST, [lemmas]))

    def _all_of(self, words: Sequence[Choice]) -> str:
        return " AND ".join(_any_of(self.counts(choice)) for choice in words)

    def _clues(self, text: str) -> str:
        """A query for a text's longest words, as these are rare: a common one is slow to find."""
        words = tokenize(text, self.about.language)
        if len(text) > WINDOW:  # it may be a part of a sentence, cut within a word
            words = words[1:-1] or words
        words = [word for word in words if word.isalpha()] or words
        longest = sorted(dict.fromkeys(words), key=len, reverse=True)[:CLUES]
        return " AND ".join(_any_of([word]) for word in longest) or _any_of([])


def _any_of(terms: Iterable[str]) -> str:
    quoted = ['"' + term.replace('"', '""') + '"' for term in terms]
    return "(" + " OR ".join(quoted or ['""']) + ")"
