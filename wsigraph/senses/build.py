"""From instances to a hypergraph."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from wsigraph.core.hypergraph import Embedding, Hyperedges, Hypergraph, count_matrix
from wsigraph.core.instance import Instance, Target
from wsigraph.core.settings import Settings
from wsigraph.core.workers import same_on_any_cores
from wsigraph.hyperedges import Background
from wsigraph.senses import registry
from wsigraph.text.usage import neighbours, usage
from wsigraph.text.words import content_words

Materials = Mapping[str, Any]


def gather(
    targets: Sequence[Target], background: Background, settings: Settings
) -> list[Materials]:
    """For each target, what each kind needs from the corpus and from the shared models."""
    by_kind = [registry.kind(kind).gather(targets, background, settings) for kind in settings.edges]
    return [dict(zip(settings.edges, row, strict=True)) for row in zip(*by_kind, strict=True)]


def build(target: Target, materials: Materials, settings: Settings) -> Hypergraph:
    """One lemma's hypergraph, pruned and rounded as Neo4j will hold it."""
    kinds, embeddings = {}, {}
    for kind, material in materials.items():
        with same_on_any_cores():
            layer = registry.kind(kind).build(target, material, settings)
        kinds[kind] = _pruned(layer.hyperedges)
        for space, embedding in layer.embeddings.items():
            embeddings[space] = replace(embedding, vectors=embedding.vectors.astype(np.float16))
    words = [Counter(content_words(use, settings.language)) for use in target.instances]
    return assemble(target.instances, kinds, embeddings, words)


def assemble(
    instances: Sequence[Instance],
    kinds: Mapping[str, Hyperedges],
    embeddings: Mapping[str, Embedding],
    words: Sequence[Mapping[str, float]],
) -> Hypergraph:
    """A hypergraph from its stored parts, with what follows from the instances' texts."""
    counts, vocabulary = count_matrix(words)
    return Hypergraph(
        kinds=dict(sorted(kinds.items())),
        words=counts,
        forms=_numbered([use.form.lower() for use in instances]),
        texts=_numbered([(use.text, use.start) for use in instances]),
        usage=usage(instances),
        neighbours=neighbours(instances),
        vocabulary=vocabulary,
        embeddings=dict(sorted(embeddings.items())),
    )


def _numbered(values: Sequence[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def _pruned(edges: Hyperedges) -> Hyperedges:
    """Only the hyperedges that tie two instances or more."""
    incidence = sparse.csc_array(edges.incidence, dtype=np.float32)
    incidence.eliminate_zeros()
    kept = np.flatnonzero(np.diff(incidence.indptr) >= 2).tolist()
    return replace(
        edges,
        incidence=incidence[:, kept].tocsr(),
        weights=np.asarray(edges.weights, np.float64)[kept],
        labels=[edges.labels[column] for column in kept],
        links=[edges.links[column] for column in kept] if edges.links else (),
    )
