"""From samples to clusters: the one way that the commands, the estimator and evaluation share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wsigraph.core.cut import Clusters
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings
from wsigraph.core.workers import spread
from wsigraph.hyperedges import Background
from wsigraph.senses.build import Materials, build, gather
from wsigraph.senses.cluster import cluster


class Proposal(NamedTuple):
    """A lemma's hypergraph, with its clusters if they were asked for."""

    hypergraph: Hypergraph
    clusters: Clusters | None


def propose(
    targets: Sequence[Target], background: Background, settings: Settings, cut: bool
) -> Iterator[Proposal | Exception]:
    """Gather for all the targets at once, then build and cut each. A failure stops no other."""
    materials = gather(targets, background, settings)
    return spread(_propose, (settings, cut), zip(targets, materials, strict=True))


def successful(outcome: Proposal | Exception) -> Proposal:
    """The proposal, for a caller that cannot go on without it."""
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _propose(shared: tuple[Settings, bool], item: tuple[Target, Materials]) -> Proposal | Exception:
    settings, cut = shared
    try:
        hypergraph = build(*item, settings)
        return Proposal(hypergraph, cluster(hypergraph, settings) if cut else None)
    except Exception as error:
        return error
