"""A masked language model that reads words in their contexts."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from wsigraph.errors import UsageError
from wsigraph.models.encoder_graph import best_arithmetic, network
from wsigraph.models.encoder_weights import Weights, prepared

WINDOW = 64  # word pieces
STRIDE = 16  # windows start at multiples of this, so that neighbouring targets share one
BLOCK = 1000  # characters; of a long text only the target's block and its neighbours are read
BATCH = 512  # rows; more no longer fit the processor's cache

Pieces = tuple[int, ...]


class Spot(NamedTuple):
    """A place to read: `window[start:end]` is hidden, and the mean of `probe` stands there."""

    window: Pieces
    start: int
    end: int
    probe: Pieces


class Encoder:
    """Pickles with its weights, so that another machine needs neither the cache nor the hub."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.facts = json.loads(weights["facts"].tobytes())
        self.arithmetic = best_arithmetic()
        self._tokenizer = Tokenizer.from_str(weights["tokenizer"].tobytes().decode()).compile()
        self._frame = self._tokenizer.encode("", padding=None).ids
        masks = [self._tokenizer.token_to_id(mask) for mask in ("[MASK]", "<mask>")]
        if len(self._frame) != 2 or masks == [None, None]:
            raise UsageError(
                f"The tokenizer of {self.facts['name']} lacks a start, end or mask token; "
                "choose a masked language model."
            )
        self.mask = next(mask for mask in masks if mask is not None)
        self._sessions: dict[tuple[int, bool], Any] = {}

    def __reduce__(self) -> tuple[type, tuple[Weights]]:
        return Encoder, (self.weights,)

    def pieces(self, text: str) -> Pieces:
        text = text.encode(errors="replace").decode()  # a lone surrogate stops the tokenizer
        encoding = self._tokenizer.encode(
            f" {text}".rstrip(),
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return tuple(encoding.ids)

    def spot(self, text: str, start: int, end: int) -> Spot:
        """The window in which `text[start:end]` is most central, probed with its first piece."""
        cut = max(0, start // BLOCK - 1) * BLOCK
        text, start, end = text[cut : cut + 3 * BLOCK], start - cut, end - cut
        pieces = self.pieces(text)
        first, last = len(self.pieces(text[:start])), len(self.pieces(text[:end]))
        if not first < last <= len(pieces):  # the target has no piece of its own
            first = min(first, len(pieces))
            pieces, last = (*pieces[:first], self.mask, *pieces[first:]), first + 1
        size = min(WINDOW, len(self.weights["position"]) - 2)
        left = min((first - size // 2 + STRIDE // 2) // STRIDE * STRIDE, len(pieces) - size)
        left = max(left, first - size + 1, 0)
        window = (self._frame[0], *pieces[left : left + size], self._frame[1])
        return Spot(window, first - left + 1, min(last - left, size) + 1, (pieces[first],))

    def embedding(self, pieces: Pieces) -> np.ndarray:
        return self.weights["word"][list(pieces)].astype(np.float32).mean(axis=0)

    def read(self, spots: Sequence[Spot], depth: int, predict: bool = False) -> list[np.ndarray]:
        """A batch's states after each layer up to `depth`, then its logits for `facts["words"]`."""
        if (depth, predict) not in self._sessions:
            heads, epsilon = self.facts["heads"], self.facts["epsilon"]
            session = network(self.weights, heads, epsilon, depth, predict, self.arithmetic)
            self._sessions[depth, predict] = session
        windows = {window: n for n, window in enumerate(dict.fromkeys(s.window for s in spots))}
        ids = np.array(list(windows))
        places = np.arange(ids.shape[1])
        starts, ends = np.array([(spot.start, spot.end) for spot in spots]).T
        position = self.weights["position"]
        pieces = self.weights["word"][ids] + position[places]
        probes = np.array([self.embedding(spot.probe) for spot in spots]) + position[starts]
        sources = np.array([windows[spot.window] for spot in spots])[:, None] * len(places) + places
        sources[np.arange(len(spots)), starts] = ids.size + np.arange(len(spots))
        hidden = (starts[:, None] < places) & (places < ends[:, None])
        inputs = {
            "rows": np.concatenate([*pieces, probes]),
            "shape": np.array(pieces.shape),
            "sizes": np.array([ids.size, len(spots)]),
            "sources": sources,
            "hidden": np.float32(-1e4) * hidden[:, None, None, :],
        }
        return self._sessions[depth, predict].run(None, inputs)


def batches(spots: Sequence[Spot]) -> Iterator[list[int]]:
    """The numbers of spots to read together: their windows have one length, and each comes once."""
    sharing = defaultdict(list)
    for number, spot in enumerate(spots):
        sharing[spot.window].append(number)
    for length, windows in groupby(sorted(sharing, key=len), key=len):
        numbers: list[int] = []
        rows = 0
        for window in windows:
            for first in range(0, len(sharing[window]), BATCH):
                if rows >= BATCH:
                    yield numbers
                    numbers, rows = [], 0
                part = sharing[window][first : first + BATCH]
                numbers += part
                rows += length + len(part)
        yield numbers


def load(name: str, revision: str | None = None) -> Encoder:
    """The model of a folder or of the Hugging Face hub. It stays in memory for the next call."""
    folder = Path(name).expanduser()
    if folder.is_dir() and revision is None:  # its files may have changed since the last call
        return Encoder(prepared(str(folder.resolve()), None))
    return _load(name, revision)


@lru_cache(maxsize=3)
def _load(name: str, revision: str | None) -> Encoder:
    return Encoder(prepared(name, revision))
