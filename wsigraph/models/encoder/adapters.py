"""Weights trained on word senses, which the package ships for a default model.

An adapter changes a matrix by the product of two thin ones, `inputs` and `outputs` (Hu et al.
2021). A file holds the adapters of one model, and a head that turns their result into a vector. It
is known by a digest of its bytes, so that a stored record can never mean other weights.
"""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from wsigraph.core.errors import WsigraphError
from wsigraph.models.encoder.weights import Weights, round_rows

FOLDER = Path(__file__).with_name("trained")


def fingerprint(weights: Weights) -> np.ndarray:
    """Tells models apart, whatever their names and wherever they lie."""
    return np.frombuffer(hashlib.sha256(weights["0.query.weight"].tobytes()).digest(), np.uint8)


def find(weights: Weights) -> str:
    """The digest of the adapters that were trained on this model, or "" if there are none."""
    for digest, path in _files(FOLDER).items():
        with np.load(path) as file:
            if np.array_equal(file["fingerprint"], fingerprint(weights)):
                return digest
    return ""


def merge(weights: Weights, digest: str) -> Weights:
    """The model's weights, and beside them each adapted layer's under the prefix `adapted.`."""
    if digest not in _files(FOLDER):
        raise WsigraphError(
            "These senses were made with trained weights that this version of wsigraph lacks; "
            "use the version that made them, or induce the lemma again."
        )
    with np.load(_files(FOLDER)[digest]) as file:
        trained = dict(file)
    adapted = {name: array for name, array in trained.items() if name.startswith("head.")}
    matrices = [name.removesuffix(".inputs") for name in trained if name.endswith(".inputs")]
    layers = tuple(name.partition(".")[0] + "." for name in matrices)
    adapted |= {name: array for name, array in weights.items() if name.startswith(layers)}
    for name in matrices:
        matrix = weights[f"{name}.weight"] * weights[f"{name}.scale"] + _change(trained, name)
        rounded, adapted[f"{name}.scale"] = round_rows(matrix.T)
        adapted[f"{name}.weight"] = rounded.T
    return weights | {f"adapted.{name}": array for name, array in adapted.items()}


def _change(trained: Weights, name: str) -> np.ndarray:
    inputs, outputs = (
        trained[f"{name}.{side}"].astype(np.float32) for side in ("inputs", "outputs")
    )
    change = inputs @ outputs.T  # of small whole numbers, and so the same in any BLAS library
    change *= trained[f"{name}.inputs.scale"][:, None]
    change *= trained[f"{name}.outputs.scale"]
    return change


@cache
def _files(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("*.npz"))
    return {hashlib.sha256(path.read_bytes()).hexdigest()[:16]: path for path in paths}
