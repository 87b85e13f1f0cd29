"""Word sense induction on a hypergraph in Neo4j."""

import importlib
from typing import TYPE_CHECKING, Any

from wsigraph.core.errors import WsigraphError

if TYPE_CHECKING:
    from wsigraph.api.evaluation import evaluate
    from wsigraph.api.graph import SenseGraph
    from wsigraph.api.inducer import SenseInducer
    from wsigraph.api.tagger import SenseTagger

__all__ = ["SenseGraph", "SenseInducer", "SenseTagger", "WsigraphError", "evaluate"]

# Imported on first use, so that `wsigraph --help` does not wait for numpy.
_HOMES = {
    "SenseGraph": "api.graph",
    "SenseInducer": "api.inducer",
    "SenseTagger": "api.tagger",
    "evaluate": "api.evaluation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wsigraph' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wsigraph.{_HOMES[name]}"), name)
