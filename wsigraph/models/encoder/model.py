"""A masked language model that reads words in their contexts."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from wsigraph.core.errors import UsageError
from wsigraph.models.encoder import adapters
from wsigraph.models.encoder.files import pin, prepared
from wsigraph.models.encoder.graph import best_arithmetic
from wsigraph.models.encoder.network import Architecture, Extra, network
from wsigraph.models.encoder.pieces import Pieces, Splitter
from wsigraph.models.encoder.weights import Weights

WINDOW = 64  # word pieces
STRIDE = 16  # windows start at multiples of this, so that neighbouring targets share one
BLOCK = 1000  # characters; of a long text only the target's block and its neighbours are read
BATCH = 512  # rows; more no longer fit the processor's cache
BATCH_SPOTS = 64  # each takes a copy of its window's keys and values


class Spot(NamedTuple):
    """A place to read. Two probes stand in for `window[start:end]`: `word`, and the mask."""

    window: Pieces
    start: int
    end: int
    word: Pieces


class Outputs(NamedTuple):
    """What a batch of spots gives. The first probe is the word, and the second the mask."""

    states: np.ndarray  # layers by probes by spots by width
    trained: np.ndarray  # a row for each spot, empty without adapters
    logits: np.ndarray  # probes by spots by the encoder's words, if they were asked for
    pieces: list[np.ndarray]  # before each layer, the windows' pieces, if they were asked for


class Encoder:
    """Pickles with its weights, so that another machine needs neither the cache nor the hub.

    `words` are those that it predicts: none if the checkpoint has no head.
    """

    def __init__(self, weights: Weights) -> None:
        facts = json.loads(weights["facts"].tobytes())
        self.name: str = facts["name"]
        self.revision: str = facts["revision"]
        self.depth: int = facts["depth"]
        self.words: list[str] = facts["words"]
        self.width: int = weights["position"].shape[1]
        self.trained_width = len(weights.get("adapted.head.bias", ()))
        self.architecture = Architecture(self.depth, facts["heads"], self.width, facts["epsilon"])
        self.arithmetic = best_arithmetic()
        self.weights = weights
        self._sessions: dict[Extra, Any] = {}
        self._lock = threading.Lock()
        self.pieces = _splitter(weights["tokenizer"].tobytes())
        if len(self.pieces.frame) != 2 or not self.pieces.mask:
            raise UsageError(
                f"The tokenizer of {self.name} lacks a start, end or mask token; "
                "choose a masked language model."
            )

    def __reduce__(self) -> tuple[type, tuple[Weights]]:
        return Encoder, (self.weights,)

    def spot(self, text: str, start: int, end: int, word: str) -> Spot:
        """The window in which `text[start:end]` is most central, to be read as `word`."""
        cut = max(0, start // BLOCK - 1) * BLOCK
        text, start, end = text[cut : cut + 3 * BLOCK], start - cut, end - cut
        pieces = self.pieces(text)
        first, last = len(self.pieces(text[:start])), len(self.pieces(text[:end]))
        if not first < last <= len(pieces):  # the target has no piece of its own
            first = min(first, len(pieces))
            pieces, last = pieces[:first] + self.pieces.mask + pieces[first:], first + 1
        size = min(WINDOW, len(self.weights["position"]) - 2)
        left = min((first - size // 2 + STRIDE // 2) // STRIDE * STRIDE, len(pieces) - size)
        left = max(left, first - size + 1, 0)
        window = (self.pieces.frame[0], *pieces[left : left + size], self.pieces.frame[1])
        span = first - left + 1, min(last - left, size) + 1
        return Spot(window, *span, self.pieces(word) or self.pieces.mask)

    def read(self, spots: Sequence[Spot], extra: Extra = None) -> Outputs:
        """Run the model on a batch, whose windows have one length. Threads may call at once."""
        with self._lock:
            if extra not in self._sessions:
                session = network(self.weights, self.architecture, self.arithmetic, extra)
                self._sessions[extra] = session
        outputs = self._sessions[extra].run(None, self._inputs(spots))
        states = np.reshape(outputs[: self.depth], (self.depth, 2, len(spots), self.width))
        rest = outputs[self.depth :]
        trained = rest.pop(0) if self.trained_width else np.zeros((len(spots), 0), np.float32)
        logits = rest.pop() if extra == "logits" else np.zeros(0, np.float32)
        return Outputs(states, trained, logits.reshape(2, len(spots), -1), rest)

    def _inputs(self, spots: Sequence[Spot]) -> dict[str, np.ndarray]:
        windows = list(dict.fromkeys(spot.window for spot in spots))
        ids = np.array(windows)
        places = np.arange(ids.shape[1])
        position = self.weights["position"]
        pieces = self._embed(ids) + position[places]

        spans = [(windows.index(spot.window), spot.start, spot.end) for spot in spots]
        owners, starts, ends = np.array(spans * 2).T  # for the words, and again for the masks
        words = [spot.word for spot in spots] + [self.pieces.mask] * len(spots)
        probes = np.array([self._embed(list(word)).mean(axis=0) for word in words])
        probes += position[starts]

        # A probe sees itself in place of the target's first piece, and not the other pieces.
        numbers = np.arange(len(probes))
        sources = owners[:, None] * len(places) + places
        sources[numbers, starts] = ids.size + numbers
        hidden = (starts[:, None] < places) & (places < ends[:, None])
        return {
            "rows": np.concatenate([*pieces, probes]),
            "shape": np.array(pieces.shape),
            "sizes": np.array([ids.size, len(probes)]),
            "sources": sources,
            "hidden": np.float32(-1e4) * hidden[:, None, None, :],
        }

    def _embed(self, ids: np.ndarray | list[int]) -> np.ndarray:
        return self.weights["word.weight"][ids] * self.weights["word.scale"][ids][..., None]


@lru_cache(maxsize=3)
def _splitter(tokenizer: bytes) -> Splitter:
    """A model shares it with its adapted copy, since a multilingual one is slow to build."""
    return Splitter(tokenizer.decode())


def batches(spots: Sequence[Spot]) -> Iterator[list[int]]:
    """The numbers of spots to read together. Their windows have one length."""
    sharing = defaultdict(list)
    for number, spot in enumerate(spots):
        sharing[spot.window].append(number)
    for length, windows in groupby(sorted(sharing, key=len), key=len):
        batch: list[int] = []
        for count, window in enumerate(windows):
            for place, number in enumerate(sharing[window]):
                full = place == 0 and count % max(1, BATCH // length) == 0
                if batch and (full or len(batch) == BATCH_SPOTS):
                    yield batch
                    batch = []
                batch.append(number)
        yield batch


def load(name: str, revision: str | None = None) -> Encoder:
    """The model of a folder or of the Hugging Face hub. It stays in memory for the next call."""
    return _load(name, revision) if revision else _load(*pin(name))


@lru_cache(maxsize=3)
def _load(name: str, revision: str) -> Encoder:
    return Encoder(prepared(name, revision))


@lru_cache(maxsize=2)
def adapt(encoder: Encoder, digest: str) -> Encoder:
    """The encoder with the adapters of this digest, or for "" itself."""
    return Encoder(adapters.merge(encoder.weights, digest)) if digest else encoder


@lru_cache(maxsize=2)
def shorten(encoder: Encoder, depth: int) -> Encoder:
    """The first layers of an encoder without adapters. They give the same bits as in the whole."""
    if depth >= encoder.depth:
        return encoder
    unused = ("decoder.", "head.", *(f"{layer}." for layer in range(depth, encoder.depth)))
    weights = {name: each for name, each in encoder.weights.items() if not name.startswith(unused)}
    facts = json.loads(weights["facts"].tobytes()) | {"depth": depth, "words": []}
    return Encoder(weights | {"facts": np.frombuffer(json.dumps(facts).encode(), np.uint8)})
