"""Vectors and predicted words for many lemmas' instances, from one run of an encoder."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from joblib import cpu_count

from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.instance import Target
from wsigraph.core.progress import track
from wsigraph.core.workers import spread
from wsigraph.models.encoder.model import Encoder, Outputs, Spot, batches
from wsigraph.models.encoder.network import CLIP

CANDIDATES = 128  # words kept for each instance, function words and the target's forms among them
BATCHES_A_JOB = 32


class Recipe(NamedTuple):
    """A vector is the weighted sum of the `parts`, joined to the trained vector if there is one.

    A cosine of two vectors is the mean of those two cosines, weighted by `trained_share`.
    """

    parts: Sequence[tuple[int, int, float]] = ()  # of probe, layer and weight
    trained_share: float = 0
    sketch: Sequence[tuple[int, int, float]] = ()  # the parts of a second vector, if one is wanted


class Reading(NamedTuple):
    """A row for each instance. `words` are numbers in the encoder's list."""

    vectors: np.ndarray
    words: np.ndarray
    logits: np.ndarray
    sketches: np.ndarray


def read(
    encoder: Encoder, targets: Sequence[Target], recipe: Recipe, predict: bool = False
) -> list[Reading]:
    spots = [
        encoder.spot(use.text, use.start, use.end, lemma.text)
        for lemma, instances, _ in targets
        for use in instances
    ]
    count = min(CANDIDATES, len(encoder.words)) if predict else 0
    whole = Reading(
        np.zeros((len(spots), encoder.width + encoder.trained_width), np.float16),
        np.zeros((len(spots), count), np.int32),
        np.zeros((len(spots), count), np.float32),
        np.zeros((len(spots), encoder.width if recipe.sketch else 0), np.float16),
    )
    every = list(batches(spots))
    groups = [every[at : at + BATCHES_A_JOB] for at in range(0, len(every), BATCHES_A_JOB)]
    jobs = (([[spots[n] for n in batch] for batch in group], recipe, count) for group in groups)
    with track(None, "Encoding", total=len(spots), unit=" uses") as bar:
        for group, readings in zip(groups, spread(_job, encoder, jobs), strict=True):
            for batch, reading in zip(group, readings, strict=True):
                for array, rows in zip(whole, reading, strict=True):
                    array[batch] = rows
                bar.update(len(batch))
    ends = np.cumsum([len(target.instances) for target in targets], dtype=int)
    return list(map(Reading, *(np.split(array, ends)[:-1] for array in whole)))


def _job(encoder: Encoder, job: tuple[list[list[Spot]], Recipe, int]) -> list[Reading]:
    group, recipe, count = job
    with ThreadPoolExecutor(cpu_count()) as pool:  # which heeds a container's quota
        return list(pool.map(lambda spots: _batch(encoder, spots, recipe, count), group))


def _batch(encoder: Encoder, spots: list[Spot], recipe: Recipe, count: int) -> Reading:
    outputs = encoder.read(spots, "logits" if count else None)
    logits = outputs.logits.mean(axis=0)
    words = np.argpartition(-logits, count - 1, axis=1)[:, :count].copy()
    logits = np.take_along_axis(logits, words, axis=1)
    sketches = _plain(outputs, recipe.sketch) if recipe.sketch else np.zeros((len(spots), 0))
    return Reading(_vectors(outputs, recipe), words, logits, sketches)


def _vectors(outputs: Outputs, recipe: Recipe) -> np.ndarray:
    plain = (1 - recipe.trained_share) ** 0.5 * _plain(outputs, recipe.parts)
    trained = recipe.trained_share**0.5 * unit_rows(outputs.trained)
    return np.hstack([plain, trained])


def _plain(outputs: Outputs, parts: Sequence[tuple[int, int, float]]) -> np.ndarray:
    plain = np.zeros_like(outputs.states[0, 0])
    most = CLIP / plain.shape[1] ** 0.5
    for probe, layer, weight in parts:
        plain += weight * unit_rows(outputs.states[layer - 1, probe]).clip(-most, most)
    return unit_rows(plain)
