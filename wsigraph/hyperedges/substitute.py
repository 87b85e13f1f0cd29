"""A hyperedge for each word that could stand in for the target (Amrami & Goldberg 2019).

The encoder reads the target's place twice in one pass: as the lemma, which hides its inflection,
and as a mask. With z the mean of the two logits and p = softmax(z / 2) over content words, added
up by lemma, an instance belongs to a substitute's hyperedge by 1 - (1 - p)^20: the chance that
twenty draws include it.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.core.hypergraph import ENCODER, SKETCH, Embedding, Hyperedges
from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings, Share
from wsigraph.hyperedges import Background, Layer
from wsigraph.models.encoder.embedder import State
from wsigraph.text.lemmas import has_dictionary, inflections, is_known, lemmatize
from wsigraph.text.tokens import fold
from wsigraph.text.words import is_content

if TYPE_CHECKING:
    from wsigraph.models.encoder.reading import Reading

# The model that gives vectors, and the one that predicts words where that one cannot.
ENGLISH = "google-bert/bert-base-uncased", "google-bert/bert-base-uncased"
MULTILINGUAL = "sentence-transformers/LaBSE", "FacebookAI/xlm-roberta-base"

LEMMA, MASK = 0, 1
# The plain vector's parts, as probe, layer out of twelve, and weight. The mask's ninth layer holds
# little but the syntax of the place, so it is taken away.
PARTS = ((LEMMA, 10, 0.55), (LEMMA, 12, 0.55), (MASK, 12, 0.75), (MASK, 9, -0.6))
SKETCH_PARTS = ((LEMMA, 2, 1.0),)
SKETCHED_DEPTH = 6  # a shallower model has too little work to save
TEMPERATURE = 2
DRAWS = 20


class Parameters(Struct, frozen=True):
    substitutes: Annotated[
        int, Meta(ge=1, le=100, description="most substitute hyperedges that an instance joins")
    ] = 25
    trained_share: Annotated[
        Share, Meta(description="part of a vector that weights trained on senses give; 0 for none")
    ] = 0.5


class Material(NamedTuple):
    """`reading.words` are numbers in `words`."""

    state: State
    reading: "Reading"
    words: list[str]


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    from wsigraph.models.encoder import adapters
    from wsigraph.models.encoder.model import adapt, load
    from wsigraph.models.encoder.reading import Reading, Recipe, read

    default, fallback = ENGLISH if settings.language == "en" else MULTILINGUAL
    plain = load(settings.model or default)
    share = settings.read(Parameters).trained_share
    digest = adapters.find(plain.weights) if share else ""
    encoder = adapt(plain, digest)
    parts = tuple((probe, layer * plain.depth // 12 or 1, weight) for probe, layer, weight in PARTS)
    sketch = SKETCH_PARTS if plain.depth >= SKETCHED_DEPTH else ()
    recipe = Recipe(parts, share if digest else 0, sketch)
    trained = digest, recipe.trained_share, encoder.trained_width
    state = State(encoder.name, encoder.revision, parts, *trained)

    if encoder.words:
        predictor = encoder
        readings = predictions = read(encoder, targets, recipe, predict=True)
    else:
        predictor = load(fallback)
        predictions = read(predictor, targets, Recipe(), predict=True)
        readings = read(encoder, targets, recipe)
    materials = []
    for (vectors, *_, sketches), (_, words, logits, _) in zip(readings, predictions, strict=True):
        used, numbers = np.unique(words, return_inverse=True)
        reading = Reading(vectors, numbers.astype(np.int32), logits, sketches)
        materials.append(Material(state, reading, [predictor.words[word] for word in used]))
    return materials


def build(target: Target, material: Material, settings: Settings) -> Layer:
    vectors, words, logits, sketches = material.reading
    lemmas = [_substitute(word, target.lemma.text, settings.language) for word in material.words]
    labels, columns = np.unique(["", *lemmas], return_inverse=True)
    columns = columns[1:][words]  # 0 for a word that is no substitute
    chances = np.exp((logits - logits.max(axis=1, keepdims=True)) / TEMPERATURE) * (columns > 0)
    chances /= np.maximum(chances.sum(axis=1, keepdims=True), 1e-30)
    rows = np.indices(words.shape)[0]
    shape = len(words), len(labels)
    incidence = sparse.csr_array((chances.ravel(), (rows.ravel(), columns.ravel())), shape)[:, 1:]
    _keep_best(incidence, settings.read(Parameters).substitutes)
    incidence.data = 1 - (1 - incidence.data) ** DRAWS
    names = labels[1:].tolist()
    links = [{name: 1.0} for name in names]
    embeddings = {ENCODER: Embedding(vectors, msgspec.json.encode(material.state))}
    if sketches.size:
        state = State(material.state.model, material.state.revision, SKETCH_PARTS)
        embeddings[SKETCH] = Embedding(sketches, msgspec.json.encode(state))
    return Layer(Hyperedges(incidence, np.ones(len(names)), names, links), embeddings)


def _substitute(word: str, target: str, language: str) -> str:
    """The word's lemma, or "" for a function word, a fragment and a form of the target."""
    word = fold(word)
    lemma = lemmatize(word, language)
    is_whole = is_known(word, language) or not has_dictionary(language)
    usable = is_whole and is_content(word, language) and is_content(lemma, language)
    return lemma if usable and lemma != target and word not in inflections(target, language) else ""


def _keep_best(incidence: sparse.csr_array, count: int) -> None:
    """Keep each row's largest entries, of those in a column that another row has too."""
    incidence.data[np.bincount(incidence.indices)[incidence.indices] < 2] = 0
    for row in np.split(incidence.data, incidence.indptr[1:-1]):
        row[np.argsort(-row, kind="stable")[count:]] = 0
    incidence.eliminate_zeros()
