"""A seeded, uniform sample of a lemma's instances."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wsigraph.instance import Instance, Target
from wsigraph.loaders.index import Index
from wsigraph.loaders.matcher import Matcher
from wsigraph.progress import log, track
from wsigraph.text.words import sides


def draw(searches: Sequence[tuple[Index, Matcher]], size: int, seed: int) -> Target:
    """The occurrences with the lowest random ranks, in corpus order.

    A sentence that recurs word for word is drawn once, or boilerplate would form a sense.
    """
    found = [_occurrences(index, matcher) for index, matcher in searches]
    owners = np.repeat(np.arange(len(found)), [len(sentences) for sentences in found])
    sentences = np.concatenate(found)
    within = np.concatenate([np.arange(len(s)) - np.searchsorted(s, s) for s in found])
    order = np.arange(len(sentences))
    if len(sentences) > size:
        order = np.argsort(np.random.default_rng(seed).random(len(sentences)))

    @lru_cache(maxsize=2**8)
    def uses(owner: int, sentence: int) -> tuple[list[Instance], bool]:
        index, matcher = searches[owner]
        passage = index.passage(sentence)
        return matcher.instances(passage), passage.mark is not None

    drawn: dict[object, tuple[int, Instance]] = {}
    repeats = 0
    for place in map(int, order):
        instances, is_marked = uses(int(owners[place]), int(sentences[place]))
        for use in instances[within[place] : within[place] + 1]:
            wording = use.id if is_marked else tuple(map(" ".join, sides(use)))
            repeats += drawn.setdefault(wording, (place, use))[0] != place
        if len(drawn) == size:
            break
    lemma = searches[0][1].lemma
    if repeats:
        log.info(f"{lemma}: left out {repeats:,} repeats of sentences already in the sample.")
    return Target(lemma, [use for _, use in sorted(drawn.values())], len(sentences))


def _occurrences(index: Index, matcher: Matcher) -> np.ndarray:
    """The sentence of each occurrence: from the postings alone if the spelling settles it."""
    if not (index.about.annotated or matcher.is_multiword or matcher.lemma.pos or matcher.model):
        return index.occurrences(matcher.openers)
    numbers = index.candidates(matcher)
    counts = [
        len(matcher.instances(index.passage(number)))
        for number in track(numbers, f"Finding {matcher.lemma}", unit=" sentences")
    ]
    return np.repeat(np.array(numbers, np.int64), counts)
