"""What the kinds mssg and ice-online share: a hyperedge for each sense learned in training."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.core.errors import UsageError
from wsigraph.core.hypergraph import Embedding, Hyperedges, unit_rows
from wsigraph.core.instance import Target
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Arrays, Background, Layer
from wsigraph.models import contexts, numbering, skipgram

SENSES = 3
MAX_SENSES = 20


class Parameters(Struct, frozen=True):
    mssg_dimensions: Annotated[int, Meta(ge=2, le=1000, description="length of a vector")] = 100
    mssg_window: Annotated[int, Meta(ge=1, le=100, description="most words a side trained on")] = 5
    mssg_negatives: Annotated[
        int, Meta(ge=1, le=100, description="noise words for each context word")
    ] = 1
    mssg_words: Annotated[
        int, Meta(ge=0, description="common words that have several senses, besides the lemmas")
    ] = 0
    mssg_min_count: Annotated[int, Meta(ge=1, description="least count of a word")] = 3
    mssg_subsampling: Annotated[
        float, Meta(gt=0, lt=1, description="share of the text above which a word is thinned out")
    ] = 1e-3
    mssg_rate: Annotated[float, Meta(gt=0, le=1, description="AdaGrad's learning rate")] = 0.15
    mssg_epochs: Annotated[int, Meta(ge=1, le=1000, description="most passes over the text")] = 9
    mssg_budget: Annotated[
        int, Meta(ge=1, le=2**31, description="most words read in all passes together")
    ] = 40_000_000


class Material(NamedTuple):
    embedder: bytes
    centres: np.ndarray


def gather(
    targets: Sequence[Target],
    background: Background,
    settings: Settings,
    weights: contexts.Weights | None,
) -> list[Material]:
    """Train once for all the targets: ICE-online with `weights`, and MSSG without."""
    chosen, senses = settings.read(Parameters), settings.senses or SENSES
    if senses > MAX_SENSES:
        raise UsageError(f"MSSG and ICE-online learn up to {MAX_SENSES} senses; lower `senses=`.")
    forms: dict[str, set[str]] = defaultdict(set)  # the training text has no parts of speech
    for target in targets:
        forms[target.lemma.text].update(map(contexts.form_of, target.instances))
    lemmas = [sorted(spellings) for spellings in forms.values()]
    model = background.cached(
        skipgram.cache_key("mssg", chosen, senses, weights, settings.seed, lemmas),
        lambda: _train(background, lemmas, chosen, senses, weights, settings.seed),
    )
    vocabulary = contexts.Vocabulary(skipgram.unpack(model["words"]))
    outputs = model["outputs"].astype(np.float32)
    labelling = weights or contexts.Weights("uniform", chosen.mssg_window)
    learned = dict(zip(forms, zip(model["inputs"], model["centres"], strict=True), strict=True))

    def material(target: Target) -> Material:
        vector, centres = learned[target.lemma.text]
        return Material(
            contexts.distil(target, vocabulary, outputs, {}, vector, labelling), centres
        )

    return [material(target) for target in targets]


def _train(
    background: Background,
    lemmas: Sequence[Sequence[str]],
    chosen: Parameters,
    senses: int,
    weights: contexts.Weights | None,
    seed: int,
) -> Arrays:
    """The global vectors, with each lemma's centres and the mean of its sense vectors."""
    from wsigraph.models import mssg

    limit, epochs = skipgram.schedule(background.size, chosen.mssg_budget, chosen.mssg_epochs)
    vocabulary, text = numbering.number(
        background.sentences(limit), lemmas, chosen.mssg_min_count, chosen.mssg_words
    )
    recipe = mssg.Recipe(
        senses,
        chosen.mssg_dimensions,
        chosen.mssg_window,
        chosen.mssg_negatives,
        chosen.mssg_subsampling,
        chosen.mssg_rate,
        temporal=weights.temporal() if weights else np.zeros(0),
        semantic=weights is not None and weights.ice_weights != "uniform",
    )
    model = mssg.train(text, recipe, epochs, seed)
    vectors, centres, sizes = (
        rows[: len(lemmas) * senses].reshape(len(lemmas), senses, -1)
        for rows in (model.senses, model.centres, model.sizes)
    )
    return {
        "words": skipgram.pack(vocabulary),
        "outputs": model.words.astype(np.float16),
        "inputs": ((vectors * sizes).sum(axis=1) / sizes.sum(axis=1).clip(1)).astype(np.float32),
        "centres": centres,
    }


def build(target: Target, material: Material, settings: Settings, space: str) -> Layer:
    """Each instance joins the hyperedge of the nearest centre by cosine."""
    embedder = contexts.restore(material.embedder)
    weights, confidence = embedder.weights(target.instances)
    vectors = embedder.vectors(weights, confidence)
    cosines = vectors @ unit_rows(material.centres).T
    rows, count = np.flatnonzero(cosines.any(axis=1)), len(material.centres)
    nearest = np.where(material.centres.any(axis=1), cosines, -np.inf)[rows].argmax(axis=1)
    if empty := count - len(set(nearest)):
        log.info("%s: %d of the %d learned senses have no instance.", target.lemma, empty, count)
    incidence = sparse.csr_array((np.ones(len(rows)), (rows, nearest)), (len(vectors), count))
    labels = embedder.labels(sparse.csr_array(incidence.T @ weights), settings.language)
    embedding = Embedding(vectors, material.embedder)
    return Layer(Hyperedges(incidence, np.ones(count), labels), {space: embedding})
