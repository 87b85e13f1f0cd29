"""Vectors for new instances, made just as a lemma's stored ones were."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Target
from wsigraph.core.settings import Share

Probe = Annotated[int, Meta(ge=0, le=1)]
Depth = Annotated[int, Meta(ge=1)]


class State(Struct, frozen=True, omit_defaults=True):
    """The model that made the vectors, and the weight of each probe and layer in them.

    `adapters` is the digest of the trained weights. Without it, the model is the plain one.
    """

    model: str
    revision: str
    recipe: tuple[tuple[Probe, Depth, float], ...]
    adapters: str = ""
    trained_share: Share = 0
    trained_width: Annotated[int, Meta(ge=0)] = 0


def embed(targets: Sequence[Target], states: Sequence[bytes]) -> list[np.ndarray]:
    """Each target's vectors. Lemmas with one model share its passes."""
    vectors: dict[int, np.ndarray] = {}
    for stored in dict.fromkeys(states):
        numbers = [number for number, other in enumerate(states) if other == stored]
        found = _read([targets[number] for number in numbers], _decoded(stored))
        vectors.update(zip(numbers, found, strict=True))
    return [vectors[number] for number in range(len(targets))]


def trained_width(state: bytes) -> int:
    """How many of a vector's columns, at its end, come from weights that were trained on senses."""
    return _decoded(state).trained_width


def _read(targets: Sequence[Target], state: State) -> list[np.ndarray]:
    from wsigraph.models.encoder.model import adapt, load, shorten
    from wsigraph.models.encoder.reading import Recipe, read

    encoder = adapt(load(state.model, state.revision), state.adapters)
    if not state.adapters:
        encoder = shorten(encoder, max(layer for _, layer, _ in state.recipe))
    readings = read(encoder, targets, Recipe(state.recipe, state.trained_share))
    return [reading.vectors for reading in readings]


def _decoded(stored: bytes) -> State:
    try:
        return msgspec.json.decode(stored, type=State)
    except msgspec.DecodeError as error:
        raise InputError(
            f"The stored record of the encoder is unusable ({error}); induce the lemma again."
        ) from error
