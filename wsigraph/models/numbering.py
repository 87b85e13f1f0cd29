"""A text as word numbers, for multi-sense training."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from wsigraph.core.progress import track
from wsigraph.models import phrases
from wsigraph.models.skipgram import MAX_VOCABULARY


class Text(NamedTuple):
    """Sentence s is `words[starts[s]:starts[s + 1]]`, and `heads` numbers each word's headword.

    Words with one headword share its senses. The first `ambiguous` headwords have several.
    """

    words: np.ndarray
    starts: np.ndarray
    heads: np.ndarray
    ambiguous: int


def number(
    sentences: Iterable[list[str]], lemmas: Sequence[Sequence[str]], min_count: int, common: int
) -> tuple[list[str], Text]:
    """The vocabulary and the text without its rare words.

    Each of `lemmas` is a list of forms, and they are the first headwords. Every other word is its
    own headword, and the `common` most frequent of those are ambiguous too.
    """
    lemma_of = {form: head for head, forms in enumerate(lemmas) for form in forms}
    multiwords = frozenset(form for form in lemma_of if phrases.JOINER in form)
    numbers = defaultdict(count(len(lemma_of)).__next__, zip(lemma_of, count()))
    tokens, ends = array("i"), array("q", [0])
    for words in track(phrases.Joined(sentences, multiwords), "Reading", unit=" sentences"):
        tokens.extend(map(numbers.__getitem__, words))
        ends.append(len(tokens))

    counts = np.bincount(tokens, minlength=len(numbers))[len(lemma_of) :]
    others = np.argsort(-counts, kind="stable")[: min((counts >= min_count).sum(), MAX_VOCABULARY)]
    kept = np.r_[: len(lemma_of), len(lemma_of) + others]
    renumbered = np.full(len(numbers), -1, np.int32)
    renumbered[kept] = np.arange(len(kept))
    text = renumbered[tokens]
    starts = ends - np.searchsorted(np.flatnonzero(text < 0), ends)
    heads = np.r_[list(lemma_of.values()), len(lemmas) + np.arange(len(others))].astype(np.int32)
    spellings = list(numbers)
    ambiguous = len(lemmas) + min(common, len(others))
    return [spellings[word] for word in kept], Text(text[text >= 0], starts, heads, ambiguous)
