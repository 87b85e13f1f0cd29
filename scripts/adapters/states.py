"""The frozen model's states for each use. They are read once, and kept in files for training."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from wsigraph.core.progress import track
from wsigraph.models.encoder.model import Encoder, batches
from wsigraph.models.encoder.weights import round_rows

FIRST = 6  # the lowest layer that has adapters, counted from 0


class States(NamedTuple):
    """The pieces are rounded just as the encoder rounds them to make keys and values."""

    pieces: np.ndarray  # pieces by layers by width, in int8: the input of each adapted layer
    steps: np.ndarray  # pieces by layers: the size of a step of int8
    probes: np.ndarray  # uses by layers by probes by width: the same inputs, then the last output
    places: np.ndarray  # for each use: its window's first piece and length, its start and end in it


def load_states(folder: Path) -> States:
    return States(*(np.load(folder / f"{name}.npy", mmap_mode="r") for name in States._fields))


def save_states(encoder: Encoder, uses: pd.DataFrame, folder: Path) -> None:
    spots = [encoder.spot(use.context, use.start, use.end, use.lemma) for use in uses.itertuples()]
    windows = list(dict.fromkeys(spot.window for spot in spots))
    bounds = np.cumsum([0, *map(len, windows)]).tolist()
    firsts = dict(zip(windows, bounds, strict=False))
    layers = encoder.depth - FIRST

    def create(name: str, dtype: type, *shape: int) -> np.ndarray:
        return np.lib.format.open_memmap(folder / f"{name}.npy", "w+", dtype, shape)

    folder.mkdir(parents=True, exist_ok=True)
    pieces = create("pieces", np.int8, bounds[-1], layers, encoder.width)
    steps = create("steps", np.float32, bounds[-1], layers)
    probes = create("probes", np.float16, len(spots), layers + 1, 2, encoder.width)
    for numbers in track(list(batches(spots)), "Reading uses"):
        batch = [spots[number] for number in numbers]
        outputs = encoder.read(batch, "pieces")
        probes[numbers] = outputs.states[FIRST - 1 :].transpose(2, 0, 1, 3)
        distinct = dict.fromkeys(spot.window for spot in batch)
        rows = np.concatenate([firsts[window] + np.arange(len(window)) for window in distinct])
        for layer, states in enumerate(outputs.pieces[FIRST:]):
            pieces[rows, layer], steps[rows, layer] = round_rows(states)
    places = [(firsts[spot.window], len(spot.window), spot.start, spot.end) for spot in spots]
    np.save(folder / "places.npy", places)
