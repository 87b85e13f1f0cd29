"""From a hypergraph to graded memberships, by any method."""

import numpy as np

from wsigraph.clustering import Clustering
from wsigraph.core.cut import Clusters
from wsigraph.core.errors import UsageError
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings
from wsigraph.core.workers import same_on_any_cores
from wsigraph.senses import registry

MIN_INSTANCES = 8  # with fewer distinct ones, a split would be chance


def cluster(
    hypergraph: Hypergraph, settings: Settings, among: np.ndarray | None = None
) -> Clusters:
    """Memberships whose rows add up to 1, the largest sense first, and each sense's stability.

    The method is fitted on a sample of the distinct instances (of the rows `among`, if given),
    and labels the others.
    """
    method = registry.method(settings.method)
    if method.KIND and method.KIND not in hypergraph.kinds:
        raise UsageError(
            f"The method {settings.method} needs {method.KIND} hyperedges; "
            f"induce the lemma with `method={settings.method}` to build them."
        )
    rows = np.arange(len(hypergraph)) if among is None else among
    rows = np.sort(rows[np.unique(hypergraph.texts[rows], return_index=True)[1]])
    if len(rows) < (2 if settings.senses else MIN_INSTANCES) or settings.senses == 1:
        return Clusters(np.ones((len(hypergraph), 1)), None, np.full(len(hypergraph), -1))
    if method.MAX_INSTANCES and len(rows) > method.MAX_INSTANCES:
        random = np.random.default_rng(settings.seed)
        rows = np.sort(random.choice(rows, method.MAX_INSTANCES, replace=False))

    texts, firsts = np.unique(hypergraph.texts, return_index=True)
    unseen = firsts[~np.isin(texts, hypergraph.texts[rows])]
    with same_on_any_cores():
        fitted = method.fit(hypergraph.take(rows), settings)
        memberships, groups = _labelled(fitted, hypergraph.take(unseen))
    # An instance takes the result of the first one with its text.
    places = np.zeros(texts.max() + 1, int)
    places[hypergraph.texts[np.r_[rows, unseen]]] = np.arange(len(texts))
    places = places[hypergraph.texts]

    memberships, kept = tidy(memberships[places])
    stability = None if fitted.stability is None else fitted.stability[kept]
    groups, kept = _largest_first(groups[places])
    group_stability = None if fitted.groups is None else fitted.groups.stability[kept]
    return Clusters(memberships, stability, groups, group_stability)


def _labelled(fitted: Clustering, unseen: Hypergraph) -> tuple[np.ndarray, np.ndarray]:
    """The memberships and groups of the fitted instances, followed by those of the unseen."""
    if fitted.groups:
        memberships, groups = fitted.groups.label(unseen)
        return np.vstack([fitted.memberships, memberships]), np.r_[fitted.groups.numbers, groups]
    memberships = fitted.memberships
    if len(unseen):
        memberships = np.vstack([memberships, fitted.label(unseen)])
    return memberships, np.full(len(memberships), -1)


def _largest_first(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The groups numbered anew by size, and the old number of each."""
    sizes = np.bincount(groups[groups >= 0])
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    renumbered = np.full(len(sizes) + 1, -1)  # the last stands for -1
    renumbered[kept] = np.arange(len(kept))
    return renumbered[groups], kept


def tidy(memberships: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Drop senses that are best for no instance, order the rest by size, and scale the rows."""
    labelled = memberships.any(axis=1)
    if not labelled.any():
        return np.ones((len(memberships), 1)), np.zeros(1, int)
    sizes = np.bincount(memberships[labelled].argmax(axis=1), minlength=memberships.shape[1])
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    memberships = memberships[:, kept].astype(np.float64)
    memberships[~labelled, 0] = 1
    return memberships / memberships.sum(axis=1, keepdims=True), kept
