"""From instances to a hypergraph."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from wsigraph.core.hypergraph import Hyperedges, Hypergraph, count_matrix
from wsigraph.core.instance import Instance, Target
from wsigraph.core.settings import Settings
from wsigraph.core.workers import same_on_any_cores
from wsigraph.hyperedges import Background
from wsigraph.senses import registry
from wsigraph.text.words import content_words

Materials = Mapping[str, Any]


def gather(
    targets: Sequence[Target], background: Background, settings: Settings
) -> list[Materials]:
    """For each target, what each kind needs from the corpus and from the shared models."""
    by_kind = [registry.kind(kind).gather(targets, background, settings) for kind in settings.edges]
    return [dict(zip(settings.edges, row, strict=True)) for row in zip(*by_kind, strict=True)]


def build(target: Target, materials: Materials, settings: Settings) -> Hypergraph:
    with same_on_any_cores():
        kinds = {
            kind: _as_stored(registry.kind(kind).build(target, material, settings))
            for kind, material in materials.items()
        }
    words = [Counter(content_words(use, settings.language)) for use in target.instances]
    return assemble(target.instances, kinds, words)


def assemble(
    instances: Sequence[Instance],
    kinds: Mapping[str, Hyperedges],
    words: Sequence[Mapping[str, float]],
) -> Hypergraph:
    counts, vocabulary = count_matrix(words)
    forms = _numbered([use.form.lower() for use in instances])
    texts = _numbered([(use.text, use.start) for use in instances])
    return Hypergraph(dict(sorted(kinds.items())), counts, forms, texts, vocabulary)


def _numbered(values: Sequence[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def _as_stored(edges: Hyperedges) -> Hyperedges:
    """Prune and round before storing, so that the estimator and Neo4j hold the same hypergraph."""
    incidence = sparse.csc_array(edges.incidence, dtype=np.float32)
    incidence.eliminate_zeros()
    kept = np.flatnonzero(np.diff(incidence.indptr) >= 2).tolist()
    return replace(
        edges,
        incidence=incidence[:, kept].tocsr(),
        weights=np.asarray(edges.weights, np.float64)[kept],
        labels=[edges.labels[column] for column in kept],
        links=[edges.links[column] for column in kept] if edges.links else (),
        vectors=None if edges.vectors is None else edges.vectors.astype(np.float16),
    )
