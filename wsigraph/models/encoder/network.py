"""The transformer as an ONNX graph with two streams, or with adapters three.

The pieces of the text pass through the usual layers. A *probe* is one more row that attends to
itself and to its window's pieces, and that nothing attends to, like XLNet's query stream (Yang et
al. 2019). So any number of targets share one pass without changing each other's result.

Adapters give each probe a twin in the upper layers. It attends to the same keys and values as its
probe, through weights of its own, and so changes neither the pieces nor the predicted words.

A batch holds windows of one length, with no padding. So no bit of a result depends on the rest of
its batch.
"""

from typing import Literal, NamedTuple

import numpy as np
import onnxruntime
from onnx import TensorProto

from wsigraph.models.encoder.graph import Arithmetic, Graph
from wsigraph.models.encoder.weights import Weights

Extra = Literal["logits", "pieces"] | None

CLIP = 3  # root mean squares; a few rogue dimensions would otherwise sway every cosine
INPUTS = {
    "rows": TensorProto.FLOAT,  # the embeddings of every window's pieces, then of the probes
    "shape": TensorProto.INT64,  # windows, pieces in each, width
    "sizes": TensorProto.INT64,  # rows of pieces, rows of probes
    "sources": TensorProto.INT64,  # for each probe, the rows that it attends to
    "hidden": TensorProto.FLOAT,  # added to each probe's attention logits
}


class Architecture(NamedTuple):
    depth: int
    heads: int
    width: int
    epsilon: float


def network(
    weights: Weights, architecture: Architecture, arithmetic: Arithmetic, extra: Extra
) -> onnxruntime.InferenceSession:
    """A session that gives the probes' states after each layer, then other outputs.

    These are the trained vectors, if there are adapters, and then the `extra`: the probes' logits,
    or the pieces' states before each layer.
    """
    graph = _Transformer(weights, architecture, arithmetic)
    rows = graph.norm("input", "rows")
    pieces, probes, twins = [], [], None
    for layer in range(architecture.depth):
        pieces.append(graph.pieces(rows))
        if f"adapted.{layer}.query.weight" in weights:
            twins = graph.probe_layer(layer, rows, twins or graph.probes(rows), "adapted.")
        if layer < architecture.depth - 1:
            rows = graph.whole_layer(layer, rows)
            probes.append(graph.probes(rows))
        else:  # the pieces are needed only as keys and values
            probes.append(graph.probe_layer(layer, rows, graph.probes(rows)))
    outputs = [*probes, graph.trained_head(twins)] if twins else [*probes]
    if extra == "logits":
        outputs.append(graph.logits(probes[-1]))
    elif extra == "pieces":
        outputs += pieces
    return graph.session(INPUTS, outputs)


class _Transformer(Graph):
    """`rows` are the pieces' states and then the probes'."""

    def __init__(
        self, weights: Weights, architecture: Architecture, arithmetic: Arithmetic
    ) -> None:
        super().__init__(weights, arithmetic, architecture.epsilon)
        self.heads, self.width = architecture.heads, architecture.width

    def pieces(self, rows: str) -> str:
        return self.many("Split", 2, rows, "sizes")[0]

    def probes(self, rows: str) -> str:
        return self.many("Split", 2, rows, "sizes")[1]

    def whole_layer(self, layer: int, rows: str) -> str:
        query, key, value = (self.linear(f"{layer}.{p}", rows) for p in ("query", "key", "value"))
        windows = [self("Reshape", self.pieces(part), "shape") for part in (query, key, value)]
        by_pieces = self.attention(*windows)
        by_probes = self.probe_attention(layer, self.probes(query), rows)
        return self.feed_forward(f"{layer}", self("Concat", by_pieces, by_probes, axis=0), rows)

    def probe_layer(self, layer: int, rows: str, probes: str, prefix: str = "") -> str:
        """A layer for `probes` alone, with the weights whose names have the prefix."""
        query = self.linear(f"{prefix}{layer}.query", probes)
        mixed = self.probe_attention(layer, query, rows)
        return self.feed_forward(f"{prefix}{layer}", mixed, probes)

    def probe_attention(self, layer: int, query: str, rows: str) -> str:
        key, value = (self.linear(f"{layer}.{part}", rows) for part in ("key", "value"))
        return self.attention(
            self.reshape(query, -1, 1, self.width),
            self("Gather", key, "sources"),
            self("Gather", value, "sources"),
            *("", "", "hidden"),
        )

    def attention(self, *inputs: str) -> str:
        mixed = self("MultiHeadAttention", *inputs, num_heads=self.heads)
        return self.reshape(mixed, -1, self.width)

    def feed_forward(self, name: str, mixed: str, rows: str) -> str:
        rows = self.residual(f"{name}.mix", mixed, rows)
        return self.residual(f"{name}.down", self.gelu(f"{name}.up", rows), rows)

    def logits(self, probes: str) -> str:
        """Without the decoder's bias, which favours frequent words."""
        return self.multiply("decoder", self.norm("head", self.gelu("head", probes)))

    def trained_head(self, twins: str) -> str:
        """A vector for each spot, from the clipped states of its two twins."""
        most = np.float32(CLIP / self.width**0.5)
        unit = self("LpNormalization", twins)
        clipped = self("Clip", unit, self.constant(-most), self.constant(most))
        side_by_side = self("Concat", *self.many("Split", 2, clipped), axis=1)
        return self.linear("adapted.head", side_by_side)

    def reshape(self, value: str, *shape: int) -> str:
        return self("Reshape", value, self.constant(shape, f"shape{shape}"))
