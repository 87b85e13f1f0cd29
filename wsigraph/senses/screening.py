"""A cheap score of how much each of many words changed, from counts of the words beside it.

A word's vector on a side is the mean of its context words' vectors, less that side's mean over all
words, which takes out the general drift of the language. Each side is counted in two halves. The
product of two differences from independent halves has no bias from noise, so a rare word does not
look changed for being rare, as it does by a plain cosine.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsigraph.core.inventory import NONE
from wsigraph.core.workers import same_on_any_cores, spread
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import is_content

PARTS = 4  # the two halves of the first side, then those of the second
WINDOW = 5
CONTEXTS = 5000  # the commonest lemmas, whose content words count anywhere in the window
NEIGHBOURS = 1000  # the commonest lemmas of any kind, which count just before and just after
DIMENSIONS = 100
LEAST_USES = 20  # on each side
LEAST_IN_HALF = 3
RUNS = 64  # into which a side is cut; alternate ones make a half


class Lexicon(NamedTuple):
    """`numbers` gives each form its lemma's place in `lemmas`, which has the commonest first.

    `targets` are the places of the words to screen.
    """

    language: str
    lemmas: list[str]
    numbers: dict[str, int]
    is_content: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, forms: Mapping[str, Sequence[str]], language: str, top: int) -> "Lexicon":
        """From each lemma's forms, to screen the `top` commonest content words."""
        numbers = {form: place for place, own in enumerate(forms.values()) for form in own}
        content = np.array([is_content(lemma, language) for lemma in forms], bool)
        return cls(language, list(forms), numbers, content, np.flatnonzero(content)[:top])


class Chunk(NamedTuple):
    """Sentences, and the part that each lies in."""

    texts: list[str]
    parts: np.ndarray


class Screened(NamedTuple):
    """For each target: its uses on each side, and its score, or NaN if they are too few."""

    uses: np.ndarray
    scores: np.ndarray


def halved(sides: np.ndarray) -> np.ndarray:
    """Each sentence's part, given its side. Long runs keep most documents within one half."""
    parts = np.full(len(sides), NONE, np.int8)
    for side in 0, 1:
        if count := np.count_nonzero(sides == side):
            sizes = np.diff(np.linspace(0, count, RUNS + 1).astype(int))
            parts[sides == side] = 2 * side + np.repeat(np.arange(RUNS, dtype=np.int8) % 2, sizes)
    return parts


def screen(lexicon: Lexicon, chunks: Iterable[Chunk]) -> Screened:
    """Count the contexts in all the chunks, and score each target."""
    counts = np.zeros((PARTS * len(lexicon.targets), CONTEXTS + 2 * NEIGHBOURS), np.int32)
    uses: np.ndarray = np.zeros(len(counts), int)
    for own_counts, own_uses in spread(_count, lexicon, chunks):
        counts[own_counts.coords] += own_counts.data
        uses += own_uses
    uses = uses.reshape(PARTS, -1)
    with same_on_any_cores():
        scores = _scores(counts.reshape(*uses.shape, counts.shape[1]), uses)
    return Screened(uses[::2] + uses[1::2], scores)


def _count(lexicon: Lexicon, chunk: Chunk) -> tuple[sparse.coo_array, np.ndarray]:
    """A row for each part and target: its context words, and its uses."""
    tokens = [tokenize(text, lexicon.language) for text in chunk.texts]
    found = map(lexicon.numbers.get, chain.from_iterable(tokens), repeat(NONE))
    words = np.pad(np.fromiter(found, np.int32), WINDOW, constant_values=NONE)
    sentences = np.repeat(np.arange(len(tokens), dtype=np.int32), list(map(len, tokens)))
    sentences = np.pad(sentences, WINDOW, constant_values=NONE)

    target_of = np.full(len(lexicon.lemmas) + 1, NONE, np.int32)  # the last is for unknown words
    target_of[lexicon.targets] = np.arange(len(lexicon.targets))
    is_context = np.append(lexicon.is_content, False) & (np.arange(len(target_of)) < CONTEXTS)
    places = np.flatnonzero(target_of[words] != NONE)
    owners = sentences[places]
    rows = chunk.parts.astype(np.int32)[owners] * len(lexicon.targets) + target_of[words[places]]

    pairs = []
    for step in *range(-WINDOW, 0), *range(1, WINDOW + 1):
        others = np.where(sentences[places + step] == owners, words[places + step], NONE)
        counted = is_context[others]
        pairs.append((rows[counted], others[counted]))
        if abs(step) == 1:
            counted = (others != NONE) & (others < NEIGHBOURS)
            pairs.append((rows[counted], others[counted] + CONTEXTS + NEIGHBOURS * (step > 0)))
    cells = tuple(map(np.concatenate, zip(*pairs, strict=True)))
    shape = PARTS * len(lexicon.targets), CONTEXTS + 2 * NEIGHBOURS
    counts = sparse.csr_array((np.ones(len(cells[0]), np.int32), cells), shape)
    return counts.tocoo(), np.bincount(rows, minlength=shape[0])


def _scores(counts: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """The mean of the shifts in a word's topic and in its neighbours."""
    totals = uses[::2] + uses[1::2]
    scored = (totals.min(axis=0) >= LEAST_USES) & (uses.min(axis=0) >= LEAST_IN_HALF)
    scores = np.full(len(scored), np.nan)
    if scored.any():
        vectors = _context_vectors(counts.sum(axis=0, dtype=np.float32))
        shifts = []
        for columns in slice(CONTEXTS), slice(CONTEXTS, None):
            sums = [part[scored, columns].astype(np.float32) @ vectors[columns] for part in counts]
            shifts.append(_shift(np.array(sums), uses[:, scored, None]))
        scores[scored] = np.mean(shifts, axis=0)
    return scores


def _shift(sums: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """The squared distance between the sides, less half its noise, over their squared lengths."""
    sides = (sums[::2] + sums[1::2]) / (uses[::2] + uses[1::2])
    drift = sides.mean(axis=1, keepdims=True)
    first, second = (sums / uses).reshape(2, 2, *sums.shape[1:]) - drift[:, None]
    straight, crossed = second - first, second[::-1] - first
    distance = (np.vecdot(*straight) + np.vecdot(*crossed)) / 2
    noise = (_squares(first[0] - first[1]) + _squares(second[0] - second[1])) / 4
    return (distance - noise / 2) / np.maximum(_squares(sides - drift).sum(axis=0), 1e-12)


def _context_vectors(counts: np.ndarray) -> np.ndarray:
    """From the SVD of positive pointwise mutual information, with smoothed contexts."""
    from sklearn.utils.extmath import randomized_svd

    smoothed = counts.sum(axis=0) ** 0.75
    expected = np.outer(counts.sum(axis=1), smoothed / max(smoothed.sum(), 1))
    information = np.log(np.maximum(counts / np.maximum(expected, 1e-9), 1))
    _, strengths, axes = randomized_svd(information, DIMENSIONS, n_iter=3, random_state=0)
    vectors = (axes.T * np.sqrt(strengths))[:, 1:]  # the first axis tells only frequency
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)


def _squares(vectors: np.ndarray) -> np.ndarray:
    return np.vecdot(vectors, vectors)
