"""A hyperedge for each sense that ICE-online learns (Kågebäck et al. 2015)."""

from collections.abc import Sequence

from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Background, _online
from wsigraph.hyperedges._online import Material, build
from wsigraph.models.contexts import Weighting, Weights, Window, embed

__all__ = ["Parameters", "build", "embed", "gather"]


class Parameters(_online.Parameters, frozen=True):
    ice_weights: Weighting = "ice"
    ice_window: Window = 0


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    return _online.gather(targets, background, settings, settings.read(Weights))
