"""Instance-context embeddings (Kågebäck et al. 2015)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
import safetensors.numpy
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.core.instance import Instance, Target
from wsigraph.models import phrases
from wsigraph.models.skipgram import pack, unpack
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import sides, stop_words

SPARE_WORDS = 1500  # kept for new text, beyond the words of the sample
LABEL_WORDS = 3

Weighting = Annotated[
    Literal["uniform", "semantic", "ice"],
    Meta(description="how context words are weighted: uniform, semantic or ice"),
]
Window = Annotated[
    int, Meta(ge=0, le=100, description="context words a side; 0 is 10 for ice weights, else 5")
]


class Weights(Struct, frozen=True):
    ice_weights: Weighting = "ice"
    ice_window: Window = 0

    def temporal(self) -> np.ndarray:
        """The weights of the words at distances 1, 2, ..., as far as they are above 0."""
        if self.ice_weights != "ice":
            return np.ones(self.ice_window or 5)
        window = max(self.ice_window or 10, 2)
        return 1 - np.arange(1, window) / window


def form_of(instance: Instance) -> str:
    return phrases.JOINER.join(tokenize(instance.form))


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(x / 2)


@dataclass(frozen=True)
class Vocabulary:
    """Numbered words, some of which may be phrases."""

    words: Sequence[str]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Of words that differed only in letter case, the first one stands."""
        return {word: number for number, word in reversed(list(enumerate(self.words)))}

    @cached_property
    def has_phrases(self) -> bool:
        return any(phrases.JOINER in word for word in self.words)

    def windows(self, instances: Sequence[Instance], reach: int) -> np.ndarray:
        """Word numbers by instance, side and distance; -1 for an unknown word or for none."""
        found = np.full((len(instances), 2, reach), -1)
        for window, instance in zip(found, instances, strict=True):
            left, right = sides(instance)
            if self.has_phrases:
                left, right = phrases.join(left, self.numbers), phrases.join(right, self.numbers)
            for side, words in zip(window, (left[::-1][:reach], right[:reach]), strict=True):
                side[: len(words)] = [self.numbers.get(word, -1) for word in words]
        return found


@dataclass(frozen=True)
class Embedder:
    """The part of a Skip-gram model that one lemma needs.

    `semantic` has a column for each word, and a row for each of `forms` and a last for any other.
    """

    vocabulary: Vocabulary
    outputs: np.ndarray
    forms: Sequence[str]
    semantic: np.ndarray
    temporal: np.ndarray

    def weights(self, instances: Sequence[Instance]) -> tuple[sparse.csr_array, np.ndarray]:
        """The weight of each word in each instance, and each instance's mean weight."""
        windows = self.vocabulary.windows(instances, len(self.temporal))
        rows, _, distances = np.nonzero(windows >= 0)
        words = windows[windows >= 0]
        numbers = {form: number for number, form in enumerate(self.forms)}
        forms = np.array([numbers.get(form_of(use), -1) for use in instances], int)
        weights = self.semantic[forms[rows], words] * self.temporal[distances]
        matrix = sparse.csr_array((weights, (rows, words)), (len(instances), len(self.outputs)))
        return matrix, matrix.sum(axis=1) / np.maximum((windows >= 0).sum(axis=(1, 2)), 1)

    def vectors(self, weights: sparse.csr_array, confidence: np.ndarray) -> np.ndarray:
        """The weighted sum of output vectors, as long as the instance's confidence."""
        sums = weights.astype(np.float32) @ self.outputs
        lengths = np.linalg.norm(sums, axis=1)
        return sums * (confidence / np.where(lengths > 0, lengths, 1))[:, None].astype(np.float32)

    def labels(self, weights: sparse.csr_array, language: str) -> list[str]:
        """For each row, its heaviest words, with stop words last."""
        words, stops = self.vocabulary.words, stop_words(language)
        stopped = np.array([word in stops for word in words], bool)
        rows = weights.tocoo().row
        order = np.lexsort((-weights.data, stopped[weights.indices], rows))
        ranked = np.split(weights.indices[order], weights.indptr[1:])[:-1]
        return [", ".join(words[column] for column in row[:LABEL_WORDS]) for row in ranked]


def distil(
    target: Target,
    vocabulary: Vocabulary,
    outputs: np.ndarray,
    inputs: Mapping[str, np.ndarray],
    fallback: np.ndarray,
    chosen: Weights,
    common: int = 0,
) -> bytes:
    """A lemma's embedder, with the words of its contexts and those that it best predicts.

    The word z at distance j weighs sigmoid(v(z) . u) * (1 - j / T), where v is an output vector
    and u the input vector of the target's form, or `fallback`. "semantic" keeps the first factor
    alone, and "uniform" neither. A word whose rank by frequency is under `common` is further
    weighed by sqrt(rank / common). Output vectors are stored in eight bits.
    """
    temporal = chosen.temporal()
    seen = vocabulary.windows(target.instances, len(temporal))
    spare = np.argsort(-(outputs @ fallback), kind="stable")[:SPARE_WORDS]
    kept = np.union1d(seen[seen >= 0], spare)
    outputs = outputs[kept]
    semantic = sigmoid(np.array([*inputs.values(), fallback]) @ outputs.T)
    if chosen.ice_weights == "uniform":
        semantic[:] = 1
    ranks = kept + 1
    semantic *= np.sqrt(ranks / np.maximum(ranks, common))
    scales = np.abs(outputs).max(axis=1, keepdims=True) / 127
    return safetensors.numpy.save(
        {
            "words": pack([vocabulary.words[number] for number in kept]),
            "outputs": np.rint(outputs / np.where(scales > 0, scales, 1)).astype(np.int8),
            "scales": scales.astype(np.float32),
            "forms": pack(list(inputs)),
            "semantic": semantic.astype(np.float16),
            "temporal": temporal,
        }
    )


@lru_cache(maxsize=16)  # tagging comes back with every batch
def restore(embedder: bytes) -> Embedder:
    arrays = safetensors.numpy.load(embedder)
    return Embedder(
        Vocabulary(unpack(arrays["words"])),
        arrays["outputs"] * arrays["scales"],
        unpack(arrays["forms"]),
        arrays["semantic"],
        arrays["temporal"],
    )


def embed(targets: Sequence[Target], states: Sequence[bytes]) -> list[np.ndarray]:
    """Each target's vectors. An instance's vector does not depend on the other instances."""
    return [
        embedder.vectors(*embedder.weights(target.instances))
        for target, embedder in zip(targets, map(restore, states), strict=True)
    ]
