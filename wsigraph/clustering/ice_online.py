"""The senses that ICE-online (Kågebäck et al. 2015) learned in `load`."""

from msgspec import Struct

from wsigraph.clustering import Clustering, _learned
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings

KIND = "ice-online"
MAX_INSTANCES = None

Parameters = Struct


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    return _learned.senses(hypergraph, KIND)
