"""A hyperedge for each word that could stand in for the target (Amrami & Goldberg 2019)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.hyperedges import Background
from wsigraph.hypergraph import Hyperedges, count_matrix, unit_rows
from wsigraph.instance import Target
from wsigraph.progress import track
from wsigraph.settings import Count, Settings
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import fold
from wsigraph.text.words import stop_words
from wsigraph.workers import spread

if TYPE_CHECKING:
    from wsigraph.models.encoder import Encoder, Spot

MODELS = {"en": "google-bert/bert-base-uncased"}
MULTILINGUAL = "google-bert/bert-base-multilingual-cased"
CANDIDATES = 100


class Parameters(Struct):
    substitutes: Count = 25


class Embedder(Struct, frozen=True):
    model: str
    revision: str
    layers: tuple[int, ...]


class Material(NamedTuple):
    embedder: Embedder
    vectors: np.ndarray
    words: np.ndarray
    logits: np.ndarray


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    from wsigraph.models.encoder import load

    encoder = load(settings.model or MODELS.get(settings.language, MULTILINGUAL))
    depth = encoder.facts["depth"]
    layers = tuple(sorted({max(1, round(depth * share / 12)) for share in (9, 10, 11)}))
    embedder = Embedder(encoder.facts["name"], encoder.facts["revision"], layers)
    words = np.array(encoder.facts["words"], object)
    return [
        Material(embedder, vectors, words[best], logits)
        for vectors, best, logits in _encode(encoder, targets, layers, True)
    ]


def embed(targets: Sequence[Target], embedders: Sequence[bytes]) -> list[np.ndarray]:
    from wsigraph.models.encoder import load

    vectors = {}
    for stored in set(embedders):
        embedder = msgspec.json.decode(stored, type=Embedder)
        numbers = [number for number, other in enumerate(embedders) if other == stored]
        encoder = load(embedder.model, embedder.revision)
        read = _encode(encoder, [targets[n] for n in numbers], embedder.layers, False)
        vectors |= {number: arrays[0] for number, arrays in zip(numbers, read, strict=True)}
    return [vectors[number] for number in range(len(targets))]


def _encode(
    encoder: "Encoder", targets: Sequence[Target], layers: tuple[int, ...], predict: bool
) -> Iterator[tuple[np.ndarray, ...]]:
    from wsigraph.models.encoder import batches

    spots = [encoder.spot(u.text, u.start, u.end) for t in targets for u in t.instances]
    groups = list(batches(spots))
    jobs = (([spots[number] for number in group], layers, predict) for group in groups)
    count = min(CANDIDATES, len(encoder.facts["words"]))
    arrays = [np.zeros((len(spots), encoder.weights["word"].shape[1]), np.float16)]
    arrays += [np.zeros((len(spots), count), kind) for kind in (np.int32, np.float32) if predict]
    with track(None, "Encoding", total=len(spots), unit="use") as bar:
        for group, parts in zip(groups, spread(_read, encoder, jobs), strict=True):
            for array, part in zip(arrays, parts, strict=True):
                array[group] = part
            bar.update(len(group))
    ends = np.cumsum([len(target.instances) for target in targets])
    return zip(*(np.split(array, ends)[:-1] for array in arrays), strict=True)


def _read(encoder: "Encoder", job: tuple[list["Spot"], tuple[int, ...], bool]) -> list[np.ndarray]:
    spots, layers, predict = job
    states = encoder.read(spots, encoder.facts["depth"] if predict else max(layers), predict)
    vectors = unit_rows(sum(unit_rows(states[layer - 1]) for layer in layers))
    if not predict:
        return [vectors]
    best = np.argsort(-states[-1], axis=1)[:, :CANDIDATES]
    return [vectors, best, 0.5 * np.take_along_axis(states[-1], best, axis=1)]


def build(target: Target, material: Material, settings: Settings) -> Hyperedges:
    kept = settings.read(Parameters).substitutes
    banned = stop_words(settings.language) | {target.lemma.text}
    rows = []
    for words, logits in zip(material.words, material.logits, strict=True):
        chances: dict[str, float] = defaultdict(float)
        for word, chance in zip(words, np.exp(logits - logits.max()), strict=True):
            lemma = lemmatize(fold(word), settings.language)
            if len(lemma) > 1 and lemma not in banned:
                chances[lemma] += chance
        total = sum(chances.values())
        best = sorted(chances, key=chances.__getitem__, reverse=True)[:kept]
        rows.append({lemma: 1 - (1 - chances[lemma] / total) ** 20 for lemma in best})
    incidence, labels = count_matrix(rows)
    sizes = np.bincount(incidence.indices, minlength=len(labels))
    return Hyperedges(
        incidence,
        np.log((1 + len(rows)) / (1 + sizes)) + 1,
        labels,
        [{label: 1.0} for label in labels],
        material.vectors,
        msgspec.json.encode(material.embedder),
    )
