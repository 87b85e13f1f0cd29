"""Writing an ONNX graph whose matrix products run in int8.

Each row of activations has a scale of its own, so no row's result depends on another's.
"""

from functools import cache
from typing import Any, Literal

import numpy as np
import onnxruntime
from onnx import TensorProto, helper

from wsigraph.core.progress import log
from wsigraph.models.encoder.weights import Weights

Arithmetic = Literal["signed", "unsigned", "float"]

CUDA = "CUDAExecutionProvider"
FUSED = ("MatMulIntegerToFloat", "MultiHeadAttention", "BiasGelu")


@cache
def best_arithmetic() -> Arithmetic:
    """Without VNNI, sums of u8 x s8 products saturate at 16 bits; u8 x u8 ones are exact."""
    if _cuda_works():
        return "float"  # CUDA has no kernel for the int8 product
    graph = Graph({}, "signed")
    weight = graph.constant(np.full((64, 64), 127, np.int8))
    product = graph.product(graph.constant(np.full((8, 64), 255, np.uint8)), weight, np.ones(64))
    [sums] = graph.session({}, [product]).run(None, {})
    return "signed" if (sums == 64 * 127 * 127).all() else "unsigned"


def _cuda_works() -> bool:
    """The GPU package lists CUDA even where the driver or the libraries are missing."""
    if CUDA not in onnxruntime.get_available_providers():
        return False
    graph = Graph({}, "float")
    session = graph.session({}, [graph("Neg", graph.constant(np.ones(1, np.float32)))])
    if CUDA not in session.get_providers():
        log.warning("CUDA did not start, so the model runs on the processor.")
    return CUDA in session.get_providers()


class Graph:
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
        scales = self.constant(scale.astype(np.float32), f"{weight}.scale")
        return self("MatMulIntegerToFloat", rounded, weight, one, scales, *zeros)

    def multiply(self, name: str, rows: str) -> str:
        weight, scale = self.weights[f"{name}.weight"], self.weights[f"{name}.scale"]
        if self.arithmetic == "float":
            return self("MatMul", rows, self.constant(weight * scale, f"{name}.weight"))
        if self.arithmetic == "unsigned":
            weight = weight.view(np.uint8) ^ 128
        rounded, steps = self.quantize(rows)
        product = self.product(rounded, self.constant(weight, f"{name}.weight"), scale)
        return self("Mul", product, steps)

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
        wants_cuda = self.arithmetic == "float" and CUDA in onnxruntime.get_available_providers()
        providers = [CUDA] if wants_cuda else []
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, [*providers, "CPUExecutionProvider"]
        )
