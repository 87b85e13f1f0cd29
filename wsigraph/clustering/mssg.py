"""The senses that Multi-Sense Skip-gram (Neelakantan et al. 2014) learned in `load`."""

from msgspec import Struct

from wsigraph.clustering import Clustering, _learned
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings

KIND = "mssg"
MAX_INSTANCES = None

Parameters = Struct


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    return _learned.senses(hypergraph, KIND)
