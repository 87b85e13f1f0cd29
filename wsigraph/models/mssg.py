"""Multi-Sense Skip-gram (Neelakantan et al. 2014) and ICE-online (Kågebäck et al. 2015).

A word has one global vector, for when it is context or noise, and a vector for each sense. Each
token goes to the sense whose centre is nearest to its context, and then trains that sense's vector
by negative sampling. The two methods differ only in how they weigh the context's words.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from joblib import cpu_count
from numba import njit

from wsigraph.core.progress import track
from wsigraph.models.numbering import Text
from wsigraph.models.rows import add, dot, inlined, sigmoid, table

DELTA = np.float32(0.1)  # AdaGrad's guard against a first step that is too long
SENTENCES_AT_ONCE = 5_000
LONG_RUN = 2_000_000  # words, above which every core trains
NOISE_TABLE = 2**20


class Recipe(NamedTuple):
    """`temporal` weighs context words by distance. If it is empty, MSSG's random window is used."""

    senses: int
    dimensions: int
    window: int
    negatives: int
    subsampling: float
    rate: float
    temporal: np.ndarray
    semantic: bool


class Model(NamedTuple):
    """`centres` and `sizes` have a row for each sense of an ambiguous headword, as `senses` begins.

    A centre is the sum of its contexts in one pass. The last two hold AdaGrad's sums of squares.
    """

    words: np.ndarray
    senses: np.ndarray
    centres: np.ndarray
    sizes: np.ndarray
    word_squares: np.ndarray
    sense_squares: np.ndarray


class _Scratch(NamedTuple):
    target: np.ndarray
    context: np.ndarray
    gradient: np.ndarray
    rows: np.ndarray
    factors: np.ndarray


def train(text: Text, recipe: Recipe, epochs: int, seed: int) -> Model:
    """Sentences come in random order, so that senses do not follow the order of the files.

    Each pass starts its centres afresh. The first ones were placed while the vectors were still
    random, and a sum of all contexts hardly moves from there.
    """
    random = np.random.default_rng(seed)
    model = _start(text, recipe, random)
    counts = np.bincount(text.words, minlength=len(text.heads))
    rarity = recipe.subsampling * len(text.words) / np.maximum(counts, 1)
    keep = np.sqrt(rarity) + rarity
    mass = np.cumsum(counts**0.75)
    noise = np.searchsorted(mass, (np.arange(NOISE_TABLE) + 0.5) * mass[-1] / NOISE_TABLE)
    noise = noise.astype(np.int32)
    sentences = len(text.starts) - 1
    part_count = 1 + sentences // SENTENCES_AT_ONCE

    def train_on(part: np.ndarray, own: np.random.Generator) -> None:
        _train(model, text, recipe, part, keep, noise, own, table(3, recipe.dimensions))

    # Threads share the model with no locks (Recht et al. 2011), so their result is not repeatable.
    is_long = epochs * len(text.words) > LONG_RUN
    with (
        ThreadPoolExecutor(cpu_count() if is_long else 1) as pool,
        track(None, "Training senses", total=epochs * part_count) as bar,
    ):
        for _ in range(epochs):
            model.centres[:], model.sizes[:] = 0, 0
            parts = np.array_split(random.permutation(sentences), part_count)
            for _ in pool.map(train_on, parts, random.spawn(part_count)):
                bar.update()
    return Model(*(part[:, : recipe.dimensions] if part.ndim == 2 else part for part in model))


def _start(text: Text, recipe: Recipe, random: np.random.Generator) -> Model:
    clusters = text.ambiguous * recipe.senses
    rows = len(text.heads), clusters + text.heads.max() + 1 - text.ambiguous
    width = recipe.dimensions
    words, senses, centres = (table(count, width) for count in (*rows, clusters))
    for vectors in words, senses:
        vectors[:, :width] = random.random((len(vectors), width), np.float32) / width
    squares = (table(count, 1) for count in rows)  # a line each, or threads would fight over it
    return Model(words, senses, centres, np.zeros(clusters, np.int64), *squares)


@njit(cache=True, nogil=True)
def _train(
    model: Model,
    text: Text,
    recipe: Recipe,
    order: np.ndarray,
    keep: np.ndarray,
    noise: np.ndarray,
    random: np.random.Generator,
    vectors: np.ndarray,
) -> None:
    most = 2 * max(recipe.window * (1 + recipe.negatives), len(recipe.temporal))
    rows, factors = np.zeros(most, np.int32), np.zeros(most, np.float32)
    scratch = _Scratch(vectors[0], vectors[1], vectors[2], rows, factors)
    for sentence in order:
        words = text.words[text.starts[sentence] : text.starts[sentence + 1]]
        words = words[random.random(len(words)) < keep[words]]
        reaches = (1 + random.random(len(words)) * recipe.window).astype(np.int64)
        draws = random.random(2 * recipe.negatives * reaches.sum()) * len(noise)
        _sentence(model, text, recipe, words, reaches, noise[draws.astype(np.uint32)], scratch)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _sentence(
    model: Model,
    text: Text,
    recipe: Recipe,
    words: np.ndarray,
    reaches: np.ndarray,
    noise: np.ndarray,
    scratch: _Scratch,
) -> None:
    for place, word in enumerate(words):
        reach, head = reaches[place], text.heads[word]
        count = min(place, reach) + min(len(words) - 1 - place, reach)
        drawn, noise = noise[: count * recipe.negatives], noise[count * recipe.negatives :]
        sense = head + text.ambiguous * (recipe.senses - 1)
        if head < text.ambiguous:
            first = head * recipe.senses
            _embed(model, recipe, words, place, reach, first, scratch)
            length = np.sqrt(dot(scratch.context, scratch.context))
            if length == 0:
                continue
            sense = _nearest(model, first, recipe.senses, scratch.context)
            add(model.centres[sense], 1 / length if len(recipe.temporal) else 1, scratch.context)
            model.sizes[sense] += 1
        _around(words, place, reach, scratch.rows)
        for index, row in enumerate(drawn):
            scratch.rows[count + index] = row
        rows = scratch.rows[: count + len(drawn)]
        _learn(model, recipe, sense, rows, count, scratch)


@inlined
def _around(words: np.ndarray, place: int, reach: int, rows: np.ndarray) -> np.ndarray:
    """Copy the words within reach of a place to the start of `rows`."""
    first, end = max(place - reach, 0), min(place + reach + 1, len(words))
    for other in range(first, end - 1):
        rows[other - first] = words[other + (other >= place)]
    return rows[: end - first - 1]


@inlined
def _embed(
    model: Model,
    recipe: Recipe,
    words: np.ndarray,
    place: int,
    reach: int,
    first: int,
    scratch: _Scratch,
) -> None:
    """Sum the context. ICE's target vector is the mean of the word's senses, weighted by size."""
    target, context, _, rows, weights = scratch
    reach = len(recipe.temporal) or reach
    rows, left = _around(words, place, reach, rows), min(place, reach)
    for index in range(len(rows)):
        distance = left - index if index < left else index - left + 1
        weights[index] = recipe.temporal[distance - 1] if len(recipe.temporal) else 1
    if recipe.semantic:
        target[:] = 0
        total = max(model.sizes[first : first + recipe.senses].sum(), 1)
        for sense in range(first, first + recipe.senses):
            add(target, model.sizes[sense] / total, model.senses[sense])
        for index, row in enumerate(rows):
            weights[index] *= sigmoid(dot(model.words[row], target))
    context[:] = 0
    for index, row in enumerate(rows):
        add(context, weights[index], model.words[row])


@inlined
def _nearest(model: Model, first: int, count: int, context: np.ndarray) -> int:
    """The sense with the nearest centre by cosine. A word's first contexts start its centres."""
    best, closest = first, -1e30
    for sense in range(first, first + count):
        if model.sizes[sense] == 0:
            best = sense
            break
        centre = model.centres[sense]
        closeness = dot(centre, context) / np.sqrt(dot(centre, centre))
        if closeness > closest:
            best, closest = sense, closeness
    return best


@inlined
def _learn(
    model: Model,
    recipe: Recipe,
    sense: int,
    rows: np.ndarray,
    seen: int,
    scratch: _Scratch,
) -> None:
    """One AdaGrad step on a sense and some global vectors: `seen` context words, then noise."""
    vector, gradient, errors = model.senses[sense], scratch.gradient, scratch.factors
    for index, row in enumerate(rows):
        errors[index] = np.float32(index < seen) - sigmoid(dot(model.words[row], vector))
    square = dot(vector, vector) / np.float32(recipe.dimensions)
    gradient[:] = 0
    for index, row in enumerate(rows):
        error, word = errors[index], model.words[row]
        model.word_squares[row, 0] += error * error * square
        step = np.float32(recipe.rate) * error / (DELTA + np.sqrt(model.word_squares[row, 0]))
        add(gradient, error, word)
        add(word, step, vector)
    model.sense_squares[sense, 0] += dot(gradient, gradient) / recipe.dimensions
    add(vector, recipe.rate / (DELTA + np.sqrt(model.sense_squares[sense, 0])), gradient)
