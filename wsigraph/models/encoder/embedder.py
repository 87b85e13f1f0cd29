"""Vectors for new instances, made just as a lemma's stored ones were."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Target

Probe = Annotated[int, Meta(ge=0, le=1)]
Depth = Annotated[int, Meta(ge=1)]


class State(Struct, frozen=True):
    """The model that made the vectors, and the weight of each probe and layer in them."""

    model: str
    revision: str
    recipe: tuple[tuple[Probe, Depth, float], ...]


def embed(targets: Sequence[Target], states: Sequence[bytes]) -> list[np.ndarray]:
    """Each target's vectors. Lemmas with one model share its passes."""
    from wsigraph.models.encoder.model import load
    from wsigraph.models.encoder.reading import read

    vectors: dict[int, np.ndarray] = {}
    for stored in dict.fromkeys(states):
        state = _decoded(stored)
        numbers = [number for number, other in enumerate(states) if other == stored]
        encoder = load(state.model, state.revision)
        readings = read(encoder, [targets[number] for number in numbers], state.recipe)
        vectors |= {n: reading.vectors for n, reading in zip(numbers, readings, strict=True)}
    return [vectors[number] for number in range(len(targets))]


def _decoded(stored: bytes) -> State:
    try:
        return msgspec.json.decode(stored, type=State)
    except msgspec.DecodeError as error:
        raise InputError(
            f"The stored record of the encoder is unusable ({error}); induce the lemma again."
        ) from error
