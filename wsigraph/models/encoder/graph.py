"""The transformer as an ONNX graph with two streams.

The pieces of the text pass through the usual layers. A *probe* is one more row that attends to
itself and to its window's pieces, and that nothing attends to, like XLNet's query stream (Yang et
al. 2019). So any number of targets share one pass without changing each other's result.

Each row of activations has an int8 scale of its own, and a batch holds windows of one length, with
no padding. So no bit of a result depends on the rest of its batch.
"""

from functools import cache
from typing import Any, Literal

import numpy as np
import onnxruntime
from onnx import TensorProto, helper

from wsigraph.models.encoder.weights import Weights

Arithmetic = Literal["signed", "unsigned", "float"]

CUDA = "CUDAExecutionProvider"
FUSED = ("MatMulIntegerToFloat", "MultiHeadAttention", "BiasGelu")
INPUTS = {
    "rows": TensorProto.FLOAT,  # the embeddings of every window's pieces, then of the probes
    "shape": TensorProto.INT64,  # windows, pieces in each, width
    "sizes": TensorProto.INT64,  # rows of pieces, rows of probes
    "sources": TensorProto.INT64,  # for each probe, the rows that it attends to
    "hidden": TensorProto.FLOAT,  # added to each probe's attention logits
}


@cache
def best_arithmetic() -> Arithmetic:
    """Without VNNI, sums of u8 x s8 products saturate at 16 bits; u8 x u8 ones are exact."""
    if CUDA in onnxruntime.get_available_providers():
        return "float"  # CUDA has no kernel for the int8 product
    graph = _Graph({}, "signed")
    weight = graph.constant(np.full((64, 64), 127, np.int8))
    product = graph.product(graph.constant(np.full((8, 64), 255, np.uint8)), weight, np.ones(64))
    exact = (graph.session({}, [product]).run(None, {})[0] == 64 * 127 * 127).all()
    return "signed" if exact else "unsigned"


def network(
    weights: Weights, heads: int, epsilon: float, depth: int, predict: bool, arithmetic: Arithmetic
) -> onnxruntime.InferenceSession:
    """A session that gives the probes' states after each layer, then their logits if asked."""
    graph = _Graph(weights, arithmetic, epsilon)
    width = weights["position"].shape[1]
    flat, single = (graph.constant(np.array(shape)) for shape in ([-1, width], [-1, 1, width]))

    def streams(rows: str) -> list[str]:
        return graph.many("Split", 2, rows, "sizes")

    def attention(*inputs: str) -> str:
        return graph("Reshape", graph("MultiHeadAttention", *inputs, num_heads=heads), flat)

    rows = graph.norm("input", "rows")
    outputs = []
    for layer in range(depth):
        last = layer == depth - 1  # where the pieces are needed only as keys and values
        key, value = (graph.linear(f"{layer}.{part}", rows) for part in ("key", "value"))
        rows = streams(rows)[1] if last else rows
        query = graph.linear(f"{layer}.query", rows)
        mixed = attention(
            graph("Reshape", query if last else streams(query)[1], single),
            graph("Gather", key, "sources"),
            graph("Gather", value, "sources"),
            *("", "", "hidden"),
        )
        if not last:
            pieces = (graph("Reshape", streams(part)[0], "shape") for part in (query, key, value))
            mixed = graph("Concat", attention(*pieces), mixed, axis=0)
        rows = graph.residual(f"{layer}.mix", mixed, rows)
        rows = graph.residual(f"{layer}.down", graph.gelu(f"{layer}.up", rows), rows)
        outputs.append(rows if last else streams(rows)[1])
    if predict:  # without the decoder's bias, which favours frequent words
        outputs.append(graph.multiply("decoder", graph.norm("head", graph.gelu("head", rows))))
    return graph.session(INPUTS, outputs)


class _Graph:
    """Collects nodes. A value is known by its name, and a repeated node is made only once."""

    def __init__(self, weights: Weights, arithmetic: Arithmetic, epsilon: float = 0) -> None:
        self.weights, self.arithmetic, self.epsilon = weights, arithmetic, epsilon
        self.nodes: dict[tuple[str, ...], Any] = {}
        self.constants: dict[str, np.ndarray] = {}

    def many(self, operator: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        if (key := (operator, *inputs)) not in self.nodes:
            outputs = [f"{operator}{len(self.nodes)}.{number}" for number in range(count)]
            domain = "com.microsoft" if operator in FUSED else ""
            self.nodes[key] = helper.make_node(
                operator, inputs, outputs, domain=domain, **attributes
            )
        return list(self.nodes[key].output)

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.many(operator, 1, *inputs, **attributes)[0]

    def constant(self, array: Any, name: str = "") -> str:
        name = name or f"constant{len(self.constants)}"
        self.constants[name] = np.asarray(array)
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def product(self, rounded: str, weight: str, scale: np.ndarray) -> str:
        one, middle = self.constant(np.float32(1), "one"), self.constant(np.uint8(128), "middle")
        zeros = [middle, middle] if self.arithmetic == "unsigned" else [middle]
        scales = self.constant(scale.astype(np.float32))
        return self("MatMulIntegerToFloat", rounded, weight, one, scales, *zeros)

    def multiply(self, name: str, rows: str) -> str:
        weight, scale = self.weights[f"{name}.weight"], self.weights[f"{name}.scale"]
        if self.arithmetic == "float":
            return self("MatMul", rows, self.constant(weight * scale))
        if self.arithmetic == "unsigned":
            weight = weight.view(np.uint8) ^ 128
        rounded, steps = self.quantize(rows)
        return self("Mul", self.product(rounded, self.constant(weight), scale), steps)

    def quantize(self, rows: str) -> tuple[str, str]:
        """Rows as bytes around 128, and a column of the size of each row's step."""
        top, bottom = (self(reduce, rows, axes=[1]) for reduce in ("ReduceMax", "ReduceMin"))
        reach = self("Max", top, self("Neg", bottom), self.constant(np.float32(1e-12), "least"))
        steps = self("Div", reach, self.constant(np.float32(127), "most"))
        listed = self("Reshape", steps, self.constant([-1], "list"))
        middles = self("Expand", self.constant(np.uint8(128), "middle"), self("Shape", listed))
        return self("QuantizeLinear", rows, listed, middles, axis=0), steps

    def linear(self, name: str, rows: str) -> str:
        return self("Add", self.multiply(name, rows), self.weight(f"{name}.bias"))

    def gelu(self, name: str, rows: str) -> str:
        return self("BiasGelu", self.multiply(name, rows), self.weight(f"{name}.bias"))

    def norm(self, name: str, rows: str) -> str:
        affine = self.weight(f"{name}.norm.weight"), self.weight(f"{name}.norm.bias")
        return self("LayerNormalization", rows, *affine, epsilon=self.epsilon)

    def residual(self, name: str, rows: str, skipped: str) -> str:
        # These steps take a third of the time of the fused SkipLayerNormalization.
        return self.norm(name, self("Add", self.linear(name, rows), skipped))

    def session(self, inputs: dict[str, Any], outputs: list[str]) -> onnxruntime.InferenceSession:
        graph = helper.make_graph(
            list(self.nodes.values()),
            "encoder",
            [helper.make_tensor_value_info(name, type, None) for name, type in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        )
        for name, array in self.constants.items():
            type = helper.np_dtype_to_tensor_dtype(array.dtype)
            graph.initializer.add(
                name=name, data_type=type, dims=array.shape, raw_data=array.tobytes()
            )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        options = onnxruntime.SessionOptions()
        # The graph is fused already, and a rewrite could round the short and the full one apart.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # shapes seldom repeat
        options.intra_op_num_threads = 1  # a thread for each batch wastes less than a shared one
        providers = [CUDA] if CUDA in onnxruntime.get_available_providers() else []
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, [*providers, "CPUExecutionProvider"]
        )
