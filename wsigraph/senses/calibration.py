"""Logistic models that turn cues into chances. scripts/calibrate.py learns them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct
from scipy.special import expit

Cues = Mapping[str, np.ndarray]


class Logistic(Struct, frozen=True):
    """A weight for each of the cues that it reads."""

    weights: dict[str, float]
    bias: float

    def __call__(self, cues: Cues) -> np.ndarray:
        """The chance for each row of the cues."""
        return expit(self.bias + sum(weight * cues[name] for name, weight in self.weights.items()))


class Calibration(Struct, frozen=True):
    """The chance that a dictionary lacks the sense of a group of uses, by the kind of vectors; that
    an inventory has the sense of a new use; and that the use's label is then right.
    """

    lacking_trained: Logistic
    lacking_plain: Logistic
    known: Logistic
    right: Logistic


@cache
def calibration() -> Calibration:
    """The models that ship with wsigraph."""
    stored = files(__package__) / "calibration.json"
    return msgspec.json.decode(stored.read_bytes(), type=Calibration)
