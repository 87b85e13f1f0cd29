"""A corpus's documents as arrays: where each begins, its size, its year and its fields."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from wsigraph.core.counts import YEAR, Counts, Tally
from wsigraph.core.errors import NotFoundError
from wsigraph.core.instance import Document, Value
from wsigraph.core.inventory import NONE
from wsigraph.hyperedges import Arrays
from wsigraph.loaders.index.search import Index

MOST_VALUES = 500  # a field with more names documents, and does not group them


class Field(NamedTuple):
    """`codes` has, for each document, the place of its value in `values`, or NONE."""

    values: list[Value]
    codes: np.ndarray


class Layout:
    """Sentences and documents are numbered through all the sources, in their order."""

    def __init__(self, arrays: Arrays) -> None:
        self.source_starts, self.document_starts = arrays["sources"], arrays["documents"]
        self.words = arrays["words"]
        values = msgspec.msgpack.decode(arrays["values"].tobytes())
        self.fields = {
            name: Field(values[name], codes)
            for name, codes in zip(values, arrays["codes"], strict=True)
        }

    @staticmethod
    def arrays(indexes: Sequence[Index]) -> Arrays:
        """What a layout is made from, read from the indexes."""
        sources = np.cumsum([0, *(index.about.summary.sentences for index in indexes)])
        starts, coder = array("q"), _Coder()
        for index, offset in zip(indexes, sources.tolist(), strict=False):
            for first, document in index.documents():
                starts.append(offset + first)
                coder.add(document)
        lengths = np.concatenate([index.lengths() for index in indexes])
        if any(index.about.marked for index in indexes):  # excerpts have no rate per word
            lengths = np.zeros_like(lengths)
        return {
            "sources": sources,
            "documents": np.array(starts),
            "words": np.add.reduceat(lengths, starts, dtype=np.int64),
            **coder.arrays(),
        }

    def field(self, name: str) -> Field:
        """`year`, `source` or a field of the metadata."""
        if found := self.fields.get(name) or self.fields.get(name.removeprefix("meta_")):
            return found
        if name == YEAR:
            raise NotFoundError(
                "No document has a date; put the year in each file's name or in a `date` column, "
                "or name another field with `by=`."
            )
        raise NotFoundError(
            f"The corpus has no field {name!r} with up to {MOST_VALUES} values; "
            f"choose from {', '.join(self.fields) or 'none'}."
        )

    def documents(self, found: Sequence[np.ndarray]) -> np.ndarray:
        """The document of each of these sentences, which are given for each source in turn."""
        numbers = [own + start for own, start in zip(found, self.source_starts, strict=False)]
        return np.searchsorted(self.document_starts, np.concatenate(numbers), "right") - 1

    def counts(self, documents: np.ndarray, sources: Sequence[str]) -> Counts:
        """The counts of a lemma whose uses lie in these documents."""
        uses = np.bincount(documents, minlength=len(self.words)).astype(float)
        words = self.words.astype(float)
        terms = [np.ones_like(uses), words, uses, words**2, uses**2, words * uses]
        tallies = {}
        for name, (values, codes) in self.fields.items():
            sums = np.array([np.bincount(codes + 1, term, len(values) + 1)[1:] for term in terms])
            rows = zip(values, *sums[:3].astype(int).tolist(), *sums[3:].tolist(), strict=True)
            every = map(Tally._make, rows)
            tallies[name] = [tally for tally in every if tally.uses or name == YEAR]
        return Counts(tallies, tuple(sources))


class _Coder:
    """Numbers the values of each field, and lets go of a field that has too many."""

    def __init__(self) -> None:
        self.count = 0
        self.numbers: dict[str, dict[Value, int]] = {}
        self.codes: dict[str, array[int]] = {}

    def add(self, document: Document) -> None:
        fields = {"source": document.name, **document.metadata, YEAR: document.year}
        for name, value in fields.items():
            if value is not None and value != "":
                self._code(name, value)
        self.count += 1

    def arrays(self) -> Arrays:
        values = {name: list(self.numbers[name]) for name in self.codes}
        codes = [self._padded(each) for each in self.codes.values()]
        packed = np.frombuffer(msgspec.msgpack.encode(values), np.uint8)
        return {"values": packed, "codes": np.array(codes, np.int16)}

    def _code(self, name: str, value: Value) -> None:
        if name not in self.numbers:
            self.numbers[name], self.codes[name] = {}, array("h")
        if name in self.codes:
            numbers = self.numbers[name]
            self._padded(self.codes[name]).append(numbers.setdefault(value, len(numbers)))
            if len(numbers) > MOST_VALUES and name != YEAR:
                del self.codes[name]

    def _padded(self, codes: "array[int]") -> "array[int]":
        codes.extend([NONE] * (self.count - len(codes)))
        return codes
