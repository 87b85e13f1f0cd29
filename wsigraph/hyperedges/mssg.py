"""A hyperedge for each sense that Multi-Sense Skip-gram learns (Neelakantan et al. 2014)."""

from collections.abc import Sequence

from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Background, Layer, _online
from wsigraph.hyperedges._online import Material, Parameters

__all__ = ["Parameters", "build", "gather"]


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    return _online.gather(targets, background, settings, None)


def build(target: Target, material: Material, settings: Settings) -> Layer:
    return _online.build(target, material, settings, "mssg")
