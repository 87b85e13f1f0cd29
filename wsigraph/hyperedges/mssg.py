"""A hyperedge for each sense that Multi-Sense Skip-gram learns (Neelakantan et al. 2014)."""

from collections.abc import Sequence

from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Background, _online
from wsigraph.hyperedges._online import Material, Parameters, build
from wsigraph.models.contexts import embed

__all__ = ["Parameters", "build", "embed", "gather"]


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    return _online.gather(targets, background, settings, None)
