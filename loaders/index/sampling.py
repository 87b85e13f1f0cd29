"""A seeded, uniform sample of a lemma's instances."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wsigraph.core.instance import Instance, Target
from wsigraph.core.progress import log, track
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.matching.matcher import Matcher, Span, instance
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.words import sides


def draw(searches: Sequence[tuple[Index, Matcher]], size: int, seed: int) -> Target:
    """Up to `size` random occurrences, in corpus order.

    A sentence that recurs word for word is drawn once, or boilerplate would form a sense.
    """
    found = [_occurrences(index, matcher) for index, matcher in searches]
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

    drawn: dict[object, tuple[int, Instance]] = {}
    repeats = 0
    for place in map(int, order):
        passage, spans = search(int(owners[place]), int(sentences[place]))
        for span in spans[within[place] : within[place] + 1]:
            use = instance(passage, span)
            wording = use.id if passage.mark else tuple(map(" ".join, sides(use)))
            repeats += drawn.setdefault(wording, (place, use))[0] != place
        if len(drawn) == size:
            break
    lemma = searches[0][1].lemma
    if repeats:
        log.info(f"{lemma}: repeated sentences are sampled once ({repeats:,} left out).")
    return Target(lemma, [use for _, use in sorted(drawn.values())], len(sentences))


def _occurrences(index: Index, matcher: Matcher) -> np.ndarray:
    """The sentence of each occurrence: from the postings alone if the spelling settles it."""
    if not (index.about.annotated or matcher.is_multiword or matcher.lemma.pos or matcher.model):
        return index.occurrences(matcher.openers)
    numbers = index.candidates(matcher)
    counts = [
        len(matcher.search(index.passage(number))[1])
        for number in track(numbers, f"Finding {matcher.lemma}", unit=" sentences")
    ]
    return np.repeat(np.array(numbers, np.int64), counts)
