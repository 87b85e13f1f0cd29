"""A corpus: indexed sources, searched as one."""

import difflib
import os
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from wsigraph.core.errors import InputError, NotFoundError
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.progress import track
from wsigraph.hyperedges import Arrays
from wsigraph.loaders.index import cache, occurrences, relocation, sampling, shelves
from wsigraph.loaders.index.findings import Findings, Notes, commonest_first, listed
from wsigraph.loaders.index.layout import Layout
from wsigraph.loaders.index.occurrences import Uses
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.index.strata import stratify
from wsigraph.loaders.matching.matcher import Matcher, instance
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.sources import Source, digest
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.sentences import LONGEST
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import is_content

CHUNK = 20_000  # sentences
RUN = 64  # neighbouring sentences read together when only part of the text is wanted


class Corpus:
    """Opening a corpus indexes each source that is new or has changed.

    A `temporary` one leaves the cache alone.
    """

    def __init__(
        self,
        sources: Sequence[tuple[Source, ReadOptions]],
        language: str = "en",
        temporary: bool = False,
    ) -> None:
        open_index = cache.temporary if temporary else cache.indexed
        opened = (open_index(source, options, language) for source, options in sources)
        self._parts = list({part.key: part for part in opened}.values())
        self._indexes = [part.index for part in self._parts]
        self._computed: dict[str, Arrays] = {}
        self._lock = threading.RLock()
        self._notes = Notes()
        self.language = language
        self.keys = [part.key for part in self._parts]
        self.names = [part.name for part in self._parts]
        self.summary = Summary()
        for index in self._indexes:
            self.summary.add(index.about.summary)
        if not self.size:
            raise InputError(
                f"There is no text in {', '.join(self.names) or 'the corpus'}; give text files, "
                f"a table or a tagged corpus. {self.summary.remarks()}".strip()
            )

    @classmethod
    def open(
        cls, source: Source, options: ReadOptions = ReadOptions(), language: str = "en"
    ) -> "Corpus":
        """The corpus of one source, or of a list of Path objects. A list of strings is text."""
        paths = source if isinstance(source, list | tuple) else []
        several = paths and all(isinstance(path, os.PathLike) for path in paths)
        return cls([(one, options) for one in (paths if several else [source])], language)

    @property
    def size(self) -> int:
        return self.summary.words

    @property
    def years(self) -> dict[int, int]:
        """How many documents each year has."""
        counts = sum((Counter(index.about.years) for index in self._indexes), Counter[int]())
        return dict(sorted(counts.items()))

    @cached_property
    def layout(self) -> Layout:
        """The documents' sizes, years and fields."""
        return Layout(self.cached("layout", lambda: Layout.arrays(self._indexes)))

    def find(
        self,
        lemma: Lemma,
        sample: int,
        seed: int,
        variants: Sequence[str] = (),
        by: str | None = None,
    ) -> Target:
        """Up to `sample` instances of the lemma in any form, and its frequency."""
        return self.noted(self.survey(lemma, sample, seed, variants, by)).target

    def noted(self, findings: Findings) -> Findings:
        """The findings, after a note on which forms were counted, and which near forms were not."""
        self._notes.tell(findings)
        return findings

    def uses(self, lemma: Lemma, variants: Sequence[str] = ()) -> Uses:
        """All the occurrences of a lemma."""
        return Uses(self._searches(lemma, variants))

    def survey(
        self,
        lemma: Lemma,
        sample: int,
        seed: int,
        variants: Sequence[str] = (),
        by: str | None = None,
        between: tuple[str, str] | None = None,
    ) -> Findings:
        """A sample that covers each period and each value of `by`, with the lemma's counts."""
        found = self.uses(lemma, variants)
        forms, documents = found.forms, self.layout.documents(found.sentences)
        near = occurrences.near_forms(found.searches, forms)
        strata = stratify(self.layout, documents, sample, by, between)
        uses, repeats = sampling.draw(found, strata, sample, seed)
        if not uses:
            marked = all(index.about.marked for index in self._indexes)
            absent = "is not among the targets marked" if marked else "does not occur"
            names = ", ".join(self.names)
            advice = f"it has {listed(near)}, which `variants=` would count" if near else ""
            raise NotFoundError(f"{lemma} {absent} in {names}; {advice or self._advice(lemma)}.")
        target, counts = Target(lemma, uses, len(found)), self.layout.counts(documents, self.keys)
        return Findings(target, commonest_first(forms), near, repeats, counts)

    def current(
        self, lemma: Lemma, uses: Iterable[Instance], variants: Sequence[str] = ()
    ) -> list[Instance]:
        """The present version of each use whose sentence and span still stand, in their order.

        Of several copies, that in the use's own document is taken. No two results share an id.
        """
        searches = dict(zip(self.keys, self._searches(lemma, variants), strict=True))
        return relocation.relocate(searches, uses)

    def around(self, use: Instance, sentences: int) -> tuple[str, str] | None:
        """The text before and after an instance's own, or None if that has left the corpus."""
        own = (part.index for part in self._parts if part.key == use.document.source)
        return relocation.around(next(own, self._indexes[0]), use, sentences)

    def frequent_lemmas(self, count: int) -> list[Lemma]:
        """The commonest content words."""
        common = (lemma for lemma, _ in self._lemma_counts(20 * count + 5000).most_common())
        return [Lemma(lemma) for lemma in common if is_content(lemma, self.language)][:count]

    def common_forms(self, count: int) -> dict[str, list[str]]:
        """So many of the commonest words, by their lemmas; the commonest lemma first."""
        words = sum((Counter(index.vocabulary(lemmas=False)) for index in self._indexes), Counter())
        lemmas, forms = Counter[str](), defaultdict(list)
        for word, uses in words.most_common(count):
            lemma = lemmatize(word, self.language) if is_content(word, self.language) else word
            lemmas[lemma] += uses
            forms[lemma].append(word)
        return {lemma: forms[lemma] for lemma, _ in lemmas.most_common()}

    def chunks(self, wanted: np.ndarray) -> Iterator[tuple[np.ndarray, list[str]]]:
        """The numbers and texts of the sentences that a mask selects, some thousands at a time."""
        with track(None, "Reading", total=int(wanted.sum()), unit=" sentences") as bar:
            for index, start in zip(self._indexes, self.layout.source_starts, strict=False):
                own = wanted[start : start + index.about.summary.sentences]
                for first in range(0, len(own), CHUNK):
                    if (mask := own[first : first + CHUNK]).any():
                        texts = list(compress(index.texts(first, CHUNK), mask))
                        yield start + first + np.flatnonzero(mask), texts
                        bar.update(len(texts))

    def sentences(self, words: int | None = None) -> Iterable[list[str]]:
        """A restartable stream of tokens: the whole text, or about `words` of it, evenly spread."""
        return _Sentences(self, self._indexes, 1 if words is None else words / self.size)

    def excerpts(self, count: int) -> list[Passage]:
        """So many sentences of each source, evenly spread from its first to its last."""
        passages: list[Passage] = []
        for index in self._indexes:
            total = index.about.summary.sentences
            numbers = np.linspace(0, total - 1, min(count, total), dtype=int)
            passages += map(index.passage, numbers.tolist())
        return passages

    def auxiliary(self, lemma: Lemma, count: int, seed: int) -> list[Instance]:
        """Random sentences without the lemma, as instances with an empty span."""
        matcher = Matcher(lemma, self.language)
        starts = np.cumsum([0, *(index.about.summary.sentences for index in self._indexes)])
        draws = min(starts[-1], 20 * count)  # enough unless nearly every sentence has the lemma
        found: list[Instance] = []
        for number in np.random.default_rng(seed).choice(starts[-1], draws, replace=False):
            owner = np.searchsorted(starts, number, "right") - 1
            passage = self._indexes[owner].passage(int(number - starts[owner]))
            words = tokenize(passage.text, self.language)
            if words and (matcher.openers.isdisjoint(words) or not matcher.written(passage.text)):
                found.append(instance(passage, (0, 0)))
            if len(found) == count:
                break
        return found

    def cached(self, key: str, compute: Callable[[], Arrays]) -> Arrays:
        """What `compute` returns, kept until the text changes: on disk, if the text is there."""
        with self._lock:
            if key in self._computed:
                return self._computed[key]
            if any(part.scratch for part in self._parts):
                return self._computed.setdefault(key, compute())
            shelf = shelves.shelf(self.keys, [part.options for part in self._parts], self.language)
            stamp = digest([index.about.stamp for index in self._indexes])
            return self._computed.setdefault(key, cache.arrays(shelf, stamp, key, compute))

    def _searches(self, lemma: Lemma, variants: Sequence[str]) -> list[tuple[Index, Matcher]]:
        models = {part.options.tagger for part in self._parts}
        matchers = {model: Matcher(lemma, self.language, variants, model) for model in models}
        return [(part.index, matchers[part.options.tagger]) for part in self._parts]

    def _lemma_counts(self, words: int) -> Counter[str]:
        """The files' own lemmas where they have any, else those of the commonest words."""
        counts: Counter[str] = Counter()
        for index in self._indexes:
            counts.update(own := index.vocabulary(lemmas=True))
            for word, count in [] if own else list(index.vocabulary(lemmas=False).items())[:words]:
                if is_content(word, self.language):
                    counts[lemmatize(word, self.language)] += count
        return counts

    def _advice(self, lemma: Lemma) -> str:
        known = self._lemma_counts(30_000)
        if lemma.pos and lemma.text in known:
            return f"try {lemma.text} without .{lemma.pos}"
        near = [word for word in [lemmatize(lemma.text, self.language)] if word in known]
        near += difflib.get_close_matches(lemma.text, known, 5, 0.7)
        near = [word for word in dict.fromkeys(near) if word != lemma.text]
        if near:
            return f"try {', '.join(near)}"
        common = ", ".join(lemma.text for lemma in self.frequent_lemmas(5))
        return f"check `language=` and `encoding=`, or try a word such as {common}"


@dataclass
class _Sentences:
    """Holds the corpus too, as an index in a scratch folder lasts no longer than it does."""

    corpus: Corpus
    indexes: list[Index]
    share: float

    def __iter__(self) -> Iterator[list[str]]:
        for index in self.indexes:
            total = index.about.summary.sentences
            run = max(1, min(RUN, int(total * self.share / RUN)))
            for first in np.arange(0, total, run / min(1, max(self.share, 1e-9))).tolist():
                for words in map(tokenize, index.texts(int(first), run)):
                    for start in range(0, len(words), LONGEST):
                        yield words[start : start + LONGEST]
