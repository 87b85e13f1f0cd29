"""A seeded, uniform sample of a lemma's instances."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.loaders.index.repeats import Copies, Drawn, with_own_id, wording
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.matching.matcher import Matcher, Span, instance
from wsigraph.loaders.reading.passage import Passage

Searches = Sequence[tuple[Index, Matcher]]


def draw(
    searches: Searches, found: Sequence[np.ndarray], size: int, seed: int
) -> tuple[list[Instance], int]:
    """Up to `size` random occurrences in corpus order, and how many repeats were passed over.

    `found` has, for each search, the number of the sentence of each occurrence.
    """
    wordings: dict[object, Copies] = defaultdict(Copies)
    kept: dict[object, list[Drawn]] = {}
    total = seen = 0
    for drawn, is_marked in _shuffled(searches, found, size, seed):
        key: object = drawn.use.id if is_marked else wording(drawn.use)
        wordings[key].add(drawn)
        total -= len(kept.get(key, ()))
        kept[key] = wordings[key].kept()
        total += len(kept[key])
        seen += 1
        if total >= size:
            break
    if seen < sum(map(len, found)):
        for key in (key for key in kept if wordings[key].count > 1):
            place, use = kept[key][0]
            kept[key][0] = Drawn(place, _earliest(use, searches))
    sample = _with_distinct_ids([drawn for copies in kept.values() for drawn in copies][:size])
    return [use for _, use in sorted(sample)], seen - total


def _shuffled(
    searches: Searches, found: Sequence[np.ndarray], size: int, seed: int
) -> Iterator[tuple[Drawn, bool]]:
    """Each occurrence, and whether its file marks it; in corpus order if all will fit."""
    owners = np.repeat(np.arange(len(found)), [len(sentences) for sentences in found])
    sentences = np.concatenate(found)
    within = np.concatenate([np.arange(len(s)) - np.searchsorted(s, s) for s in found])
    order = np.arange(len(sentences))
    if len(sentences) > size:
        # Unlike a shuffle, random ranks keep most of a sample when text is appended.
        order = np.argsort(np.random.default_rng(seed).random(len(sentences)))

    @lru_cache(maxsize=2**8)
    def search(owner: int, sentence: int) -> tuple[Passage, list[Span]]:
        index, matcher = searches[owner]
        return matcher.search(index.passage(sentence))

    for place in map(int, order):
        passage, spans = search(int(owners[place]), int(sentences[place]))
        for span in spans[within[place] : within[place] + 1]:
            yield Drawn(place, instance(passage, span)), passage.mark is not None


def _earliest(use: Instance, searches: Searches) -> Instance:
    """The oldest copy of a recurring sentence, which a sample need not have met."""
    words = wording(use)
    for index, matcher in searches:
        year = use.document.year
        if year is not None and year > min(index.about.years, default=year):
            searched = (matcher.search(index.passage(n)) for n in index.earlier(use.text, year))
            uses = (instance(passage, span) for passage, spans in searched for span in spans)
            use = next((other for other in uses if wording(other) == words), use)
    return use


def _with_distinct_ids(sample: list[Drawn]) -> Iterator[Drawn]:
    ids = set()
    for place, use in sample:
        yield Drawn(place, with_own_id(use) if use.id in ids else use)
        ids.add(use.id)
