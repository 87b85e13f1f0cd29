"""Vectors and predicted words for many lemmas' instances, from one run of an encoder."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.instance import Target
from wsigraph.core.progress import track
from wsigraph.core.workers import spread
from wsigraph.models.encoder.model import Encoder, Spot, batches

CANDIDATES = 128  # words kept for each instance, function words and the target's forms among them
CLIP = 3  # root mean squares; a few rogue dimensions would otherwise sway every cosine
BATCHES_A_JOB = 32

Recipe = Sequence[tuple[int, int, float]]  # of probe, layer and weight


class Reading(NamedTuple):
    """A row for each instance. `words` are numbers in the encoder's list."""

    vectors: np.ndarray
    words: np.ndarray
    logits: np.ndarray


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
        np.zeros((len(spots), encoder.width), np.float16),
        np.zeros((len(spots), count), np.int32),
        np.zeros((len(spots), count), np.float32),
    )
    every = list(batches(spots))
    groups = [every[at : at + BATCHES_A_JOB] for at in range(0, len(every), BATCHES_A_JOB)]
    jobs = (([[spots[n] for n in batch] for batch in group], recipe, count) for group in groups)
    with track(None, "Encoding", total=len(spots), unit=" uses") as bar:
        for group, readings in zip(groups, spread(_job, encoder, jobs), strict=True):
            for batch, reading in zip(group, readings, strict=True):
                whole.vectors[batch], whole.words[batch], whole.logits[batch] = reading
                bar.update(len(batch))
    ends = np.cumsum([len(target.instances) for target in targets], dtype=int)
    return list(map(Reading, *(np.split(array, ends)[:-1] for array in whole)))


def _job(encoder: Encoder, job: tuple[list[list[Spot]], Recipe, int]) -> list[Reading]:
    group, recipe, count = job
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        return list(pool.map(lambda spots: _batch(encoder, spots, recipe, count), group))


def _batch(encoder: Encoder, spots: list[Spot], recipe: Recipe, count: int) -> Reading:
    outputs = encoder.read(spots, predict=count > 0)
    vectors = np.zeros((len(spots), encoder.width), np.float32)
    most = CLIP / encoder.width**0.5
    for probe, layer, weight in recipe:
        vectors += weight * unit_rows(outputs[layer - 1][probe]).clip(-most, most)
    logits = outputs[-1].mean(axis=0) if count else np.zeros((len(spots), 0))
    words = np.argpartition(-logits, count - 1, axis=1)[:, :count].copy()
    return Reading(unit_rows(vectors), words, np.take_along_axis(logits, words, axis=1))
