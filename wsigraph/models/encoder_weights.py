"""Turning a checkpoint into int8 arrays, and keeping them in the cache.

A linear layer `name` becomes `name.weight` (int8, inputs by outputs), `name.scale` (one for each
output) and `name.bias`. Texts are kept as arrays of bytes, so that one file holds a whole model.
"""

import hashlib
import json
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from wsigraph.errors import InputError, UsageError, WsigraphError
from wsigraph.folders import cache, replacing
from wsigraph.progress import log

Weights = dict[str, np.ndarray]

FORMAT = 1
FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")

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


def prepared(name: str, revision: str | None) -> Weights:
    """A model's arrays. Without a revision: a folder's present content, or the one last fetched."""
    is_folder = Path(name).is_dir()
    if is_folder and revision is None:
        revision = _digest(_complete(Path(name), name))
    stem = f"{FORMAT}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    found = cache("encoders").glob(f"{stem}-{revision or '*'}.npz")
    for path in sorted(found, key=lambda path: -path.stat().st_mtime):
        try:
            with path.open("rb") as file, np.load(file) as archive:
                return dict(archive)
        except (zipfile.BadZipFile, ValueError, EOFError, OSError):
            log.warning("The prepared copy of %s is damaged; preparing it again.", name)

    folder = _complete(Path(name) if is_folder else _download(name, revision), name)
    actual = _digest(folder) if is_folder else folder.name
    if revision not in (None, actual):
        raise WsigraphError(
            f"The model in {name} has changed since these senses were made; "
            "restore it, or run `wsigraph induce` again."
        )
    weights = _convert(folder, name, actual)
    with replacing(cache("encoders") / f"{stem}-{actual}.npz") as draft:
        np.savez(draft, allow_pickle=False, **weights)
    return weights


def _download(name: str, revision: str | None) -> Path:
    import httpx2
    from huggingface_hub import snapshot_download

    def fetch(*files: str) -> Path:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(files)))

    log.info("Fetching and preparing the model %s; this happens once.", name)
    try:
        _config(fetch(FILES[0]), name)  # refuse another architecture before its weights arrive
        return fetch(*FILES)
    except WsigraphError:
        raise
    except (OSError, ValueError, httpx2.HTTPError) as error:
        raise WsigraphError(
            f"The model {name} is no folder and could not be fetched from huggingface.co "
            f"({type(error).__name__}); check the name and the network, or give --model a folder."
        ) from error


def _complete(folder: Path, name: str) -> Path:
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise UsageError(
            f"The model {name} has no {' or '.join(missing)}; "
            "save it to a folder with transformers' save_pretrained, and give that to --model."
        )
    return folder


def _digest(folder: Path) -> str:
    whole = hashlib.sha256()
    for name in FILES:
        with (folder / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:40]


def _config(folder: Path, name: str) -> dict:
    config = json.loads((folder / FILES[0]).read_bytes())
    traits = (
        config.get("model_type"),
        config.get("hidden_act", config.get("activation", "gelu")),
        config.get("position_embedding_type", "absolute"),
    )
    if traits[0] not in FAMILIES or traits[1:] != ("gelu", "absolute"):
        raise UsageError(
            f"The model {name} ({', '.join(map(str, traits))}) is not supported; choose a BERT, "
            "RoBERTa, XLM-R or DistilBERT checkpoint with GELU and absolute positions."
        )
    return config


def _convert(folder: Path, name: str, revision: str) -> Weights:
    import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
    from safetensors import SafetensorError, safe_open

    try:
        config = _config(folder, name)
        with safe_open(folder / FILES[2], "np") as file:
            keys = {_renamed(key): key for key in file.keys()}  # noqa: SIM118
            if "head.weight" not in keys:
                raise UsageError(
                    f"The model {name} has no head that predicts words; "
                    "choose a masked language model."
                )
            keys.setdefault("decoder", keys["word"])
            return _arrays(
                lambda key: file.get_tensor(keys[key]).astype(np.float32),
                config | {"name": name, "revision": revision},
                (folder / FILES[1]).read_text("utf-8"),
            )
    except WsigraphError:
        raise
    except (SafetensorError, ValueError, KeyError) as error:
        raise InputError(
            f"The files of the model {name} in {folder} are damaged ({error}); fetch them again."
        ) from error


def _renamed(key: str) -> str:
    for pattern, ours in RENAMES.items():
        key = re.sub(pattern, ours, key)
    return key


def _arrays(tensor: Callable[[str], np.ndarray], config: dict, tokenizer: str) -> Weights:
    family = config["model_type"]
    depth = config.get("num_hidden_layers") or config["n_layers"]
    parts = ("query", "key", "value", "mix", "up", "down")
    linear = [f"{layer}.{part}" for layer in range(depth) for part in parts] + ["head"]
    normed = ["input"] + [name for name in linear if name.endswith(("mix", "down", "head"))]
    weights = {
        f"{name}.norm.{part}": tensor(f"{name}.norm.{part}")
        for name in normed
        for part in ("weight", "bias")
    }
    for name in linear:
        weights |= _quantized(name, tensor(f"{name}.weight"), tensor(f"{name}.bias"))

    words = _whole_words(tokenizer)
    decoder = tensor("decoder")[list(words)]
    weights |= _quantized("decoder", decoder, np.zeros(len(words), np.float32))
    weights["word"] = tensor("word").astype(np.float16)
    # RoBERTa counts positions from past its padding id.
    first = 0 if family in ("bert", "distilbert") else config.get("pad_token_id", 1) + 1
    segment = 0 if family == "distilbert" else tensor("token_type")[0]
    weights["position"] = tensor("position")[first:] + segment
    facts = {
        "name": config["name"],
        "revision": config["revision"],
        "depth": depth,
        "heads": config.get("num_attention_heads") or config["n_heads"],
        "epsilon": config.get("layer_norm_eps", 1e-12),
        "words": list(words.values()),
    }
    texts = {"facts": json.dumps(facts), "tokenizer": tokenizer}
    return weights | {key: np.frombuffer(text.encode(), np.uint8) for key, text in texts.items()}


def _quantized(name: str, matrix: np.ndarray, bias: np.ndarray) -> Weights:
    scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 127
    rounded = np.ascontiguousarray(np.rint(matrix.T / scale), np.int8)
    return {f"{name}.weight": rounded, f"{name}.scale": scale, f"{name}.bias": bias}


def _whole_words(tokenizer: str) -> dict[int, str]:
    """The pieces that spell a word by themselves, whatever the tokenizer marks them with."""
    compiled = Tokenizer.from_str(tokenizer).compile()
    spellings = {id: compiled.decode([id]).strip() for id in range(compiled.get_vocab_size())}
    return {
        id: word
        for id, word in spellings.items()
        if word.isalpha()
        and compiled.encode(f" {word}", add_special_tokens=False, padding=None).ids == [id]
    }
