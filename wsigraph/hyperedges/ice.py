"""A hyperedge for each instance: itself and its nearest ones by instance-context embedding."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy import sparse

from wsigraph.core.hypergraph import Embedding, Hyperedges, unit_rows
from wsigraph.core.instance import Instance, Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Arrays, Background, Layer
from wsigraph.models import contexts, skipgram
from wsigraph.models.phrases import JOINER
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import sides

MAX_FORMS = 30  # with an input vector of their own
ROWS_AT_ONCE = 256


class Parameters(skipgram.Training, frozen=True):
    ice_weights: contexts.Weighting = "ice"
    ice_window: contexts.Window = 0
    ice_common: Annotated[
        int, Meta(ge=0, le=10**6, description="the commonest words that weigh less in a context")
    ] = 0
    ice_neighbours: Annotated[
        int, Meta(ge=1, le=100, description="nearest instances that join each one's hyperedge")
    ] = 9
    max_noise: Annotated[
        float, Meta(ge=0, le=1, description="most share of a context's words that hold a digit")
    ] = 0.3
    word2vec: Annotated[
        str, Meta(description="a trusted file of gensim's Word2Vec.save, in place of training")
    ] = ""


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[bytes]:
    chosen = settings.read(Parameters)
    model = (
        skipgram.load(Path(chosen.word2vec)) if chosen.word2vec else _trained(background, settings)
    )
    vocabulary = contexts.Vocabulary(skipgram.unpack(model["words"]))
    weights = settings.read(contexts.Weights)
    outputs = model["outputs"].astype(np.float32)

    def input_vector(form: str) -> np.ndarray:
        """A multiword has the mean of its known words; zeros weigh all context words alike."""
        words = [form] if form in vocabulary.numbers else form.split(JOINER)
        known = [vocabulary.numbers[word] for word in words if word in vocabulary.numbers]
        return model["inputs"][known].sum(axis=0, dtype=np.float32) / max(len(known), 1)

    def embedder(target: Target) -> bytes:
        forms = Counter(map(contexts.form_of, target.instances)).most_common(MAX_FORMS)
        inputs = {form: vector for form, _ in forms if (vector := input_vector(form)).any()}
        lemma = input_vector(JOINER.join(tokenize(target.lemma.text)))
        common = chosen.ice_common
        return contexts.distil(target, vocabulary, outputs, inputs, lemma, weights, common)

    return [embedder(target) for target in targets]


def _trained(background: Background, settings: Settings) -> Arrays:
    chosen = settings.read(skipgram.Training)
    words, epochs = skipgram.schedule(
        background.size, chosen.skipgram_budget, chosen.skipgram_epochs
    )
    key = skipgram.cache_key("skipgram", chosen)
    return background.cached(
        key, lambda: skipgram.train(background.sentences(words), epochs, chosen)
    )


def build(target: Target, material: bytes, settings: Settings) -> Layer:
    """Members weigh their cosine with the centre, and the hyperedge the mean of those.

    A noisy or empty context has a vector but is in no hyperedge.
    """
    chosen = settings.read(Parameters)
    embedder = contexts.restore(material)
    weights, confidence = embedder.weights(target.instances)
    vectors = embedder.vectors(weights, confidence)
    clean = np.array([noise(use) <= chosen.max_noise for use in target.instances], bool)
    centres = np.flatnonzero(clean & vectors.any(axis=1))

    members, cosines = nearest(unit_rows(vectors[centres]), chosen.ice_neighbours + 1)
    columns = np.indices(members.shape)[0]
    incidence = sparse.csr_array(
        (cosines.ravel(), (centres[members].ravel(), columns.ravel())),
        shape=(len(vectors), len(centres)),
    )
    means = cosines.sum(axis=1) / np.count_nonzero(cosines, axis=1)
    labels = embedder.labels(weights[centres], settings.language)
    return Layer(Hyperedges(incidence, means, labels), {"ice": Embedding(vectors, material)})


def noise(instance: Instance) -> float:
    """The share of the context's words that are not alphabetic."""
    words = [word for side in sides(instance) for word in side]
    odd = [word for word in words if not word.isalpha() and any(map(str.isdigit, word))]
    return len(odd) / max(len(words), 1)


def nearest(units: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the `count` nearest rows, itself among them, and their cosines from 0 to 1."""
    count = min(count, len(units))
    members, cosines = np.empty((len(units), count), int), np.empty((len(units), count))
    for start in range(0, len(units), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        block = units[rows] @ units.T
        np.fill_diagonal(block[:, start:], 2)  # ahead of its duplicates
        members[rows] = np.argpartition(block, -count)[:, -count:]
        cosines[rows] = np.take_along_axis(block, members[rows], axis=1)
    return members, cosines.clip(0, 1)
