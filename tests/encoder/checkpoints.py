"""Tiny random checkpoints of each family, and a plain float32 transformer to compare with."""

import json
import string

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

WIDTH, HEADS, DEPTH, POSITIONS = 32, 2, 3, 80
WORDS = """bank banks river shore money loan water boat the a of on we sat give up lender
    lenders coast fish cash"""
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *WORDS.split()]
PIECES += [*string.ascii_lowercase[1:], *(f"##{letter}" for letter in string.ascii_lowercase)]

PARTS = "query", "key", "value", "mix", "mix.norm", "up", "down", "down.norm"
BERT = """attention.self.query attention.self.key attention.self.value attention.output.dense
    attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"""
DISTIL = """attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm
    ffn.lin1 ffn.lin2 output_layer_norm"""
TRANSFORM = "cls.predictions.transform"
# The body's prefix, the layers' prefix, their parts, and the head's two parts.
LAYOUTS = {
    "bert": ("bert", "encoder", BERT, f"{TRANSFORM}.dense", f"{TRANSFORM}.LayerNorm"),
    "roberta": ("roberta", "encoder", BERT, "lm_head.dense", "lm_head.layer_norm"),
    "distilbert": ("distilbert", "transformer", DISTIL, "vocab_transform", "vocab_layer_norm"),
}


def tokenizer():
    frame = {"cls": ["[CLS]", 2], "sep": ["[SEP]", 3]}
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    cleaning = dict.fromkeys(("clean_text", "handle_chinese_chars", "lowercase"), True)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": id, "content": piece, "special": True, **flags}
            for id, piece in enumerate(PIECES[:5])
        ],
        "normalizer": {"type": "BertNormalizer", "strip_accents": None, **cleaning},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", **frame},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: id for id, piece in enumerate(PIECES)},
        },
    }


def write(folder, family="bert", seed=0, head=True):
    """Write a checkpoint, and return a function from ids to its last states and its logits.

    The function also takes changes to add to matrices, by name.
    """
    random = np.random.default_rng(seed)
    body, stack, parts, *head_names = LAYOUTS[family]
    tensors, own = {}, {}

    def add(name, *shape, mean=0):
        tensors[name] = random.normal(mean, 0.2, shape).astype(np.float32)
        return tensors[name]

    def add_part(part, name):
        rows = 2 * WIDTH if part.endswith("up") else WIDTH
        shape = (rows,) if "norm" in part else (rows, 2 * WIDTH if "down" in part else WIDTH)
        own[part] = add(f"{name}.weight", *shape, mean="norm" in part), add(f"{name}.bias", rows)

    words = add(f"{body}.embeddings.word_embeddings.weight", len(PIECES), WIDTH)
    places = add(f"{body}.embeddings.position_embeddings.weight", POSITIONS, WIDTH)
    places = places[2:] if family == "roberta" else places
    if family != "distilbert":
        places = places + add(f"{body}.embeddings.token_type_embeddings.weight", 2, WIDTH)[0]
    add_part("norm", f"{body}.embeddings.LayerNorm")
    for layer in range(DEPTH):
        for part, name in zip(PARTS, parts.split(), strict=True):
            add_part(f"{layer}.{part}", f"{body}.{stack}.layer.{layer}.{name}")
    if head:
        add_part("head", head_names[0])
        add_part("head.norm", head_names[1])

    sizes = {"num_hidden_layers": DEPTH, "num_attention_heads": HEADS}
    sizes = {"n_layers": DEPTH, "n_heads": HEADS} if family == "distilbert" else sizes
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"model_type": family, **sizes}))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer()))
    save_file(tensors, folder / "model.safetensors")

    def reference(ids, changes=()):
        changed = {part: (own[part][0] + changes[part], own[part][1]) for part in changes}
        return forward(own | changed, words, words[list(ids)] + places[: len(ids)])

    return reference


def forward(own, words, rows):
    def linear(part, x):
        return x @ own[part][0].T + own[part][1]

    def norm(part, x):
        x = x - x.mean(axis=1, keepdims=True)
        return x / x.std(axis=1, keepdims=True) * own[part][0] + own[part][1]

    def gelu(x):
        return x * (1 + erf(x / 2**0.5)) / 2

    rows = norm("norm", rows)
    for n in range(DEPTH):
        heads = (np.hsplit(linear(f"{n}.{part}", rows), HEADS) for part in PARTS[:3])
        scale = (WIDTH / HEADS) ** 0.5
        mixed = [softmax(q @ k.T / scale, axis=1) @ v for q, k, v in zip(*heads, strict=True)]
        rows = norm(f"{n}.mix.norm", rows + linear(f"{n}.mix", np.hstack(mixed)))
        rows = norm(f"{n}.down.norm", rows + linear(f"{n}.down", gelu(linear(f"{n}.up", rows))))
    return rows, norm("head.norm", gelu(linear("head", rows))) @ words.T
