"""The lines whose label would teach most."""

import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.teaching.neighbourhood import Neighbourhood

FROM_NEIGHBOURS = 0.5
SETTLED_ABOVE = 0.2  # the cosine from which a label begins to answer for another use too
MOST_VARIED = 200  # lines; any further ones follow by their worth alone


def most_telling(entry: Entry, rows: list[int], count: int) -> list[int]:
    """So many of the rows: doubtful uses among doubtful neighbours, and no two of a kind."""
    around = Neighbourhood(Exemplars.of(entry).points)
    pinned = np.isin(entry.ids, list(entry.inventory.pinned))
    worth = around.spread(_doubt(entry, around), FROM_NEIGHBOURS)
    worth *= 1 - _answered(around, pinned)
    worth[pinned] = -1
    left = np.array(rows, int)
    chosen: list[int] = []
    while len(left) and len(chosen) < min(count, MOST_VARIED):
        chosen.append(int(left[worth[left].argmax()]))
        left = left[left != chosen[-1]]
        worth[~pinned] *= 1 - _answered(around, np.array(chosen[-1:]))[~pinned]
    return [*chosen, *left[np.argsort(-worth[left], kind="stable")].tolist()][:count]


def _doubt(entry: Entry, around: Neighbourhood) -> np.ndarray:
    """A use's weight in other senses, its neighbours' dissent, and a little for being untypical."""
    memberships, labels = entry.inventory.memberships, entry.inventory.labels
    rows = np.arange(len(labels))
    agreement = (around.links @ memberships)[rows, labels]
    typical = np.zeros(len(labels))
    for label in np.unique(labels):
        typical[labels == label] = around.likeness(labels == label)[labels == label]
    return (1 - memberships[rows, labels]) + (1 - agreement) + 0.1 * (1 - typical)


def _answered(around: Neighbourhood, labelled: np.ndarray) -> np.ndarray:
    """From 0 to 1, how far the labels of some uses settle each use."""
    nearest = (around.points @ around.points[labelled].T).max(axis=1, initial=0)
    return ((nearest - SETTLED_ABOVE) / (1 - SETTLED_ABOVE)).clip(0, 1) ** 0.5
