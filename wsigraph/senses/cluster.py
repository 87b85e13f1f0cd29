"""From a hypergraph to graded memberships, by any method."""

import numpy as np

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
    no_groups = np.full(len(hypergraph), -1)
    rows = np.arange(len(hypergraph)) if among is None else among
    rows = np.sort(rows[np.unique(hypergraph.texts[rows], return_index=True)[1]])
    if len(rows) < (2 if settings.senses else MIN_INSTANCES) or settings.senses == 1:
        return Clusters(np.ones((len(hypergraph), 1)), None, no_groups)
    if method.MAX_INSTANCES and len(rows) > method.MAX_INSTANCES:
        random = np.random.default_rng(settings.seed)
        rows = np.sort(random.choice(rows, method.MAX_INSTANCES, replace=False))

    with same_on_any_cores():
        fitted = method.fit(hypergraph.take(rows), settings)
    by_text = np.zeros((hypergraph.texts.max() + 1, fitted.memberships.shape[1]))
    by_text[hypergraph.texts[rows]] = fitted.memberships
    texts, firsts = np.unique(hypergraph.texts, return_index=True)
    unseen = firsts[~np.isin(texts, hypergraph.texts[rows])]
    if len(unseen):
        with same_on_any_cores():
            by_text[hypergraph.texts[unseen]] = fitted.label(hypergraph.take(unseen))
    memberships, kept = tidy(by_text[hypergraph.texts])
    stability = None if fitted.stability is None else fitted.stability[kept]
    return Clusters(memberships, stability, no_groups)


def tidy(memberships: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Drop senses that are best for no instance, order the rest by size, and scale the rows."""
    labelled = memberships.any(axis=1)
    if not labelled.any():
        return np.ones((len(memberships), 1)), np.zeros(1, int)
    sizes = np.bincount(memberships[labelled].argmax(axis=1), minlength=memberships.shape[1])
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    memberships = memberships[:, kept]
    memberships[~labelled, 0] = 1
    return memberships / memberships.sum(axis=1, keepdims=True), kept
