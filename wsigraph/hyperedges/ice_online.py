"""A hyperedge for each sense that ICE-online learns (Kågebäck et al. 2015)."""

from collections.abc import Sequence

from wsigraph.core.instance import Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import Background, Layer, _online
from wsigraph.hyperedges._online import Material
from wsigraph.models.contexts import Weighting, Weights, Window

__all__ = ["Parameters", "build", "gather"]


class Parameters(_online.Parameters, frozen=True):
    ice_weights: Weighting = "ice"
    ice_window: Window = 0


def gather(targets: Sequence[Target], background: Background, settings: Settings) -> list[Material]:
    return _online.gather(targets, background, settings, settings.read(Weights))


def build(target: Target, material: Material, settings: Settings) -> Layer:
    return _online.build(target, material, settings, "ice-online")
