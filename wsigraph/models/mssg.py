"""Multi-Sense Skip-gram (Neelakantan et al. 2014) and ICE-online (Kågebäck et al. 2015).

A word has one global vector, for when it is context or noise, and a vector for each sense. Each
token goes to the sense whose centre is nearest to its context, and then trains that sense's vector
by negative sampling. The two methods differ only in how they weigh the context's words.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from wsigraph.models.numbering import Text
from wsigraph.progress import track

DELTA = np.float32(0.1)  # AdaGrad's guard against a first step that is too long
SENTENCES_AT_ONCE = 20_000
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

    A centre is the sum of its contexts. The last two hold AdaGrad's sums of squared gradients.
    """

    words: np.ndarray
    senses: np.ndarray
    centres: np.ndarray
    sizes: np.ndarray
    word_squares: np.ndarray
    sense_squares: np.ndarray


def train(text: Text, recipe: Recipe, epochs: int, seed: int) -> Model:
    """Sentences come in random order, so that senses do not follow the order of the files."""
    random = np.random.default_rng(seed)
    model = _start(text, recipe, random)
    counts = np.bincount(text.words, minlength=len(text.heads))
    rarity = recipe.subsampling * len(text.words) / np.maximum(counts, 1)
    keep = np.sqrt(rarity) + rarity
    mass = np.cumsum(counts**0.75)
    noise = np.searchsorted(mass, (np.arange(NOISE_TABLE) + 0.5) * mass[-1] / NOISE_TABLE)
    noise = noise.astype(np.int32)
    order = np.concatenate([random.permutation(len(text.starts) - 1) for _ in range(epochs)])
    for start in track(range(0, len(order), SENTENCES_AT_ONCE), "Training senses"):
        _train(model, text, recipe, order[start : start + SENTENCES_AT_ONCE], keep, noise, random)
    return model


def _start(text: Text, recipe: Recipe, random: np.random.Generator) -> Model:
    clusters = text.ambiguous * recipe.senses
    rows = len(text.heads), clusters + text.heads.max() + 1 - text.ambiguous
    width = recipe.dimensions
    words, senses = (random.random((count, width), np.float32) / width for count in rows)
    centres = np.zeros((clusters, width), np.float32)
    squares = (np.zeros(count, np.float32) for count in rows)
    return Model(words, senses, centres, np.zeros(clusters, np.int64), *squares)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _train(
    model: Model,
    text: Text,
    recipe: Recipe,
    order: np.ndarray,
    keep: np.ndarray,
    noise: np.ndarray,
    random: np.random.Generator,
) -> None:
    target, context, gradient = np.zeros((3, model.words.shape[1]), np.float32)
    for sentence in order:
        words = text.words[text.starts[sentence] : text.starts[sentence + 1]]
        words = words[random.random(len(words)) < keep[words]]
        for place, word in enumerate(words):
            reach = 1 + int(random.random() * recipe.window)
            head = text.heads[word]
            sense = head + text.ambiguous * (recipe.senses - 1)
            if head < text.ambiguous:
                first = head * recipe.senses
                _embed(model, recipe, words, place, reach, first, target, context)
                if _dot(context, context) == 0:
                    continue
                sense = _assign(model, first, recipe.senses, context)
            gradient[:] = 0
            vector = model.senses[sense]
            square = _dot(vector, vector)
            for other in range(max(place - reach, 0), min(place + reach + 1, len(words))):
                if other != place:
                    _learn(model, recipe, vector, square, words[other], 1, gradient)
                    for _ in range(recipe.negatives):
                        drawn = noise[int(random.random() * len(noise))]
                        _learn(model, recipe, vector, square, drawn, 0, gradient)
            model.sense_squares[sense] += _dot(gradient, gradient) / len(gradient)
            _add(vector, recipe.rate / (DELTA + np.sqrt(model.sense_squares[sense])), gradient)


@njit(inline="always")
def _embed(
    model: Model,
    recipe: Recipe,
    words: np.ndarray,
    place: int,
    reach: int,
    first: int,
    target: np.ndarray,
    context: np.ndarray,
) -> None:
    """Fill `context`. ICE's target vector is the mean of the word's senses, weighted by size."""
    target[:] = context[:] = 0
    if recipe.semantic:
        total = max(model.sizes[first : first + recipe.senses].sum(), 1)
        for sense in range(first, first + recipe.senses):
            _add(target, model.sizes[sense] / total, model.senses[sense])
    reach = len(recipe.temporal) or reach
    for other in range(max(place - reach, 0), min(place + reach + 1, len(words))):
        if other != place:
            vector = model.words[words[other]]
            weight = recipe.temporal[abs(other - place) - 1] if len(recipe.temporal) else 1.0
            _add(
                context,
                weight * _sigmoid(_dot(vector, target)) if recipe.semantic else weight,
                vector,
            )
    if len(recipe.temporal):
        context *= np.float32(1 / max(np.sqrt(_dot(context, context)), 1e-20))


@njit(inline="always")
def _assign(model: Model, first: int, count: int, context: np.ndarray) -> int:
    """Add a context to the nearest centre by cosine. A word's first contexts start its centres."""
    best, closest = first, -1e30
    for sense in range(first, first + count):
        if model.sizes[sense] == 0:
            best = sense
            break
        centre = model.centres[sense]
        closeness = _dot(centre, context) / np.sqrt(_dot(centre, centre))
        if closeness > closest:
            best, closest = sense, closeness
    _add(model.centres[best], 1, context)
    model.sizes[best] += 1
    return best


@njit(inline="always")
def _learn(
    model: Model,
    recipe: Recipe,
    sense: np.ndarray,
    square: float,
    word: int,
    label: int,
    gradient: np.ndarray,
) -> None:
    """One AdaGrad step for a word's global vector; the sense's share is added to `gradient`."""
    vector = model.words[word]
    error = np.float32(label) - _sigmoid(_dot(sense, vector))
    model.word_squares[word] += error * error * square / len(sense)
    step = np.float32(recipe.rate * error / (DELTA + np.sqrt(model.word_squares[word])))
    for index in range(len(sense)):
        gradient[index] += error * vector[index]
        vector[index] += step * sense[index]


@njit(inline="always")
def _dot(left: np.ndarray, right: np.ndarray) -> np.float32:
    total = np.float32(0)
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


@njit(inline="always")
def _add(total: np.ndarray, weight: float, vector: np.ndarray) -> None:
    for index in range(len(total)):
        total[index] += np.float32(weight) * vector[index]


@njit(inline="always")
def _sigmoid(x: np.float32) -> np.float32:
    return np.float32(1) / (np.float32(1) + np.exp(min(-x, np.float32(30))))
