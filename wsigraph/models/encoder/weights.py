"""Turning a checkpoint into int8 arrays.

A matrix `name` becomes `name.weight`, with a `name.scale` for each output or word. Texts are kept
as arrays of bytes, so that one file holds a whole model.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wsigraph.core.errors import InputError, UsageError
from wsigraph.models.encoder.pieces import Splitter

Weights = dict[str, np.ndarray]

FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")
ROWS_AT_ONCE = 2**14  # a multilingual vocabulary is gigabytes in float32

# Every family's name for a tensor, rewritten in turn to ours.
RENAMES = {
    r"^(bert|roberta|distilbert)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^(encoder|transformer)\.layer\.": "",
    r"attention\.(self\.query|q_lin)": "query",
    r"attention\.(self\.key|k_lin)": "key",
    r"attention\.(self\.value|v_lin)": "value",
    r"attention\.(output\.dense|out_lin)": "mix",
    r"attention\.output\.LayerNorm|sa_layer_norm": "mix.norm",
    r"intermediate\.dense|ffn\.lin1": "up",
    r"output\.dense|ffn\.lin2": "down",
    r"output\.LayerNorm|output_layer_norm": "down.norm",
    r"embeddings\.LayerNorm": "input.norm",
    r"embeddings\.(\w+)_embeddings\.weight": r"\1",
    r"cls\.predictions\.transform\.dense|lm_head\.dense|vocab_transform": "head",
    r"cls\.predictions\.transform\.LayerNorm|lm_head\.layer_norm|vocab_layer_norm": "head.norm",
    r"(cls\.predictions\.decoder|lm_head\.decoder|vocab_projector)\.weight": "decoder",
}


def read_config(folder: Path, name: str) -> dict[str, Any]:
    """The checkpoint's settings, if the graph can run it."""
    try:
        config = dict(json.loads((folder / FILES[0]).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise _damaged(folder, error) from error
    traits = (
        config.get("model_type"),
        config.get("hidden_act", config.get("activation", "gelu")),
        config.get("position_embedding_type", "absolute"),
    )
    if traits[0] not in FAMILIES or traits[1:] != ("gelu", "absolute"):
        raise UsageError(
            f"The model {name} (of type {traits[0]}) is not supported; choose a BERT, RoBERTa, "
            "XLM-R or DistilBERT checkpoint with GELU and absolute positions."
        )
    return config


def convert(folder: Path, name: str, revision: str) -> Weights:
    import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
    from safetensors import SafetensorError, safe_open

    config = read_config(folder, name)
    try:
        tokenizer = (folder / FILES[1]).read_text("utf-8")
        splitter = Splitter(tokenizer)
        with safe_open(folder / FILES[2], "np") as file:
            tensors = {_renamed(key): file.get_slice(key) for key in file.keys()}  # noqa: SIM118
            words = splitter.whole_words() if "head.weight" in tensors else {}
            facts = {
                "name": name,
                "revision": revision,
                "depth": config.get("num_hidden_layers") or config["n_layers"],
                "heads": config.get("num_attention_heads") or config["n_heads"],
                "epsilon": config.get("layer_norm_eps", 1e-12),
                "words": list(words.values()),
            }
            weights = _embeddings(tensors, config) | _layers(tensors, facts["depth"], list(words))
    except (SafetensorError, ValueError, KeyError, IndexError) as error:
        raise _damaged(folder, error) from error
    texts = {"facts": json.dumps(facts), "tokenizer": tokenizer}
    return weights | {key: np.frombuffer(text.encode(), np.uint8) for key, text in texts.items()}


def _damaged(folder: Path, error: Exception) -> InputError:
    return InputError(f"The model in {folder} is damaged ({error}); delete it and fetch it again.")


def _renamed(key: str) -> str:
    for pattern, ours in RENAMES.items():
        key = re.sub(pattern, ours, key)
    return key


def _floats(tensor: Any) -> np.ndarray:
    return tensor[:].astype(np.float32)


def round_rows(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A matrix in int8, and the scale of each row."""
    scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 127
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale


def _rounded(tensor: Any) -> tuple[np.ndarray, np.ndarray]:
    rounded = np.empty(tensor.get_shape(), np.int8)
    scale = np.empty(len(rounded), np.float32)
    for first in range(0, len(rounded), ROWS_AT_ONCE):
        rows = slice(first, min(first + ROWS_AT_ONCE, len(rounded)))
        rounded[rows], scale[rows] = round_rows(tensor[rows].astype(np.float32))
    return rounded, scale


def _embeddings(tensors: Mapping[str, Any], config: Mapping[str, Any]) -> Weights:
    family = config["model_type"]
    # RoBERTa counts positions from past its padding id.
    first = 0 if family in ("bert", "distilbert") else config.get("pad_token_id", 1) + 1
    segment = 0 if family == "distilbert" else _floats(tensors["token_type"])[0]
    words, scale = _rounded(tensors["word"])
    position = _floats(tensors["position"])[first:] + segment
    return {"word.weight": words, "word.scale": scale, "position": position}


def _layers(tensors: Mapping[str, Any], depth: int, words: list[int]) -> Weights:
    """Linear layers as inputs by outputs. The decoder keeps only the columns of `words`."""
    parts = ("query", "key", "value", "mix", "up", "down")
    linear = [f"{layer}.{part}" for layer in range(depth) for part in parts]
    weights = {}
    if words:
        linear.append("head")
        rounded, scale = _rounded(tensors.get("decoder", tensors["word"]))
        weights = {"decoder.weight": rounded[words].T.copy(), "decoder.scale": scale[words]}
    for name in linear:
        rounded, scale = _rounded(tensors[f"{name}.weight"])
        weights |= {f"{name}.weight": rounded.T.copy(), f"{name}.scale": scale}
    normed = ["input", *(name for name in linear if name.endswith(("mix", "down", "head")))]
    vectors = [f"{name}.norm.{part}" for name in normed for part in ("weight", "bias")]
    vectors += [f"{name}.bias" for name in linear]
    return weights | {name: _floats(tensors[name]) for name in vectors}
