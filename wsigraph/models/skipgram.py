"""Skip-gram with negative sampling (Mikolov et al. 2013), trained by gensim."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct
from tqdm import tqdm

from wsigraph.core.errors import InputError
from wsigraph.core.progress import track
from wsigraph.models import phrases
from wsigraph.text.tokens import fold

MAX_VOCABULARY = 200_000


class Training(Struct, frozen=True):
    """The defaults suit a short run, in which a high rate and more text matter most."""

    skipgram_dimensions: Annotated[
        int, Meta(ge=2, le=1000, description="length of a word vector")
    ] = 100
    skipgram_window: Annotated[int, Meta(ge=1, le=100, description="context words a side")] = 5
    skipgram_negatives: Annotated[
        int, Meta(ge=1, le=100, description="noise words for each context word")
    ] = 2
    skipgram_min_count: Annotated[int, Meta(ge=1, description="least count of a word")] = 3
    skipgram_subsampling: Annotated[
        float, Meta(gt=0, lt=1, description="share of the text above which a word is thinned out")
    ] = 1e-4
    skipgram_rate: Annotated[float, Meta(gt=0, le=0.25, description="first learning rate")] = 0.15
    skipgram_epochs: Annotated[
        int, Meta(ge=1, le=1000, description="most passes over the text")
    ] = 9
    skipgram_budget: Annotated[
        int, Meta(ge=1, description="most words read in all passes together")
    ] = 5_500_000
    skipgram_seed: Annotated[int, Meta(ge=0, lt=2**31, description="Skip-gram's own seed")] = 1
    phrases: Annotated[bool, Meta(description="treat frequent phrases as single words")] = False


def schedule(size: int, budget: int, epochs: int) -> tuple[int | None, int]:
    """How many words of a text to read (None for all), and how often, to stay within a budget."""
    return (budget, 1) if size > budget else (None, min(epochs, budget // max(size, 1)))


def cache_key(name: str, *choices: object) -> str:
    return f"{name}-{hashlib.sha256(msgspec.json.encode(choices)).hexdigest()[:16]}"


def train(sentences: Iterable[list[str]], epochs: int, chosen: Training) -> dict[str, np.ndarray]:
    """The `words`, commonest first, with their `inputs` and `outputs` vectors.

    One worker and a fixed seed make the result depend on the text alone.
    """
    from gensim.models import Word2Vec

    if chosen.phrases:
        sentences = phrases.Joined(sentences, phrases.find(sentences))
    model = Word2Vec(
        sg=1,
        vector_size=chosen.skipgram_dimensions,
        window=chosen.skipgram_window,
        negative=chosen.skipgram_negatives,
        min_count=chosen.skipgram_min_count,
        sample=chosen.skipgram_subsampling,
        alpha=chosen.skipgram_rate,
        max_final_vocab=MAX_VOCABULARY,
        workers=1,
        seed=chosen.skipgram_seed,
    )
    model.build_vocab(track(sentences, "Counting words", unit=" sentences"))
    if len(model.wv):
        total = epochs * model.corpus_total_words
        with track(None, "Training Skip-gram", total=total, unit=" words", unit_scale=True) as bar:
            model.train(
                _Counted(sentences, bar), total_words=model.corpus_total_words, epochs=epochs
            )
    return _arrays(model)


def load(path: Path) -> dict[str, np.ndarray]:
    """What `train` returns, from a file of gensim's `Word2Vec.save`."""
    from gensim.models import Word2Vec

    remedy = "give a file written by gensim's Word2Vec.save, trained with negative sampling."
    try:
        model = Word2Vec.load(str(path.expanduser().resolve(strict=True)))
    except Exception as error:  # unpickling can raise anything
        raise InputError(f"Cannot read {path} ({type(error).__name__}); {remedy}") from error
    if not hasattr(model, "syn1neg"):
        raise InputError(f"{path} has no output vectors; {remedy}")
    return _arrays(model)


def pack(words: Sequence[str]) -> np.ndarray:
    """Words as one array of bytes, so that a long one does not widen them all."""
    return np.frombuffer("".join(f"{word}\0" for word in words).encode(), np.uint8)


def unpack(words: np.ndarray) -> list[str]:
    return words.tobytes().decode().split("\0")[:-1]


def _arrays(model: Any) -> dict[str, np.ndarray]:
    return {
        "words": pack([fold(str(word)) for word in model.wv.index_to_key]),
        "inputs": model.wv.vectors.astype(np.float16),
        "outputs": model.syn1neg.astype(np.float16),
    }


@dataclass(frozen=True)
class _Counted:
    sentences: Iterable[list[str]]
    bar: tqdm

    def __iter__(self) -> Iterator[list[str]]:
        for words in self.sentences:
            self.bar.update(len(words))
            yield words
