"""A lemma's senses as they are shown, and the instances that each has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.errors import NotFoundError
from wsigraph.core.settings import Settings

SenseKind = Literal["meaning", "phrase", "name"]
SenseName = str | int  # a sense's id, label or name, as a person gives it

NONE = -1  # in place of a column or row


class Sense(Struct, frozen=True):
    """A sense or subsense and its evidence. `examples` are instance ids, the most telling first.

    `key` is its identity within the lemma. Unlike `id`, it lasts through promotion and demotion.
    `named` means that a person chose the name, and `entry` is its id in the user's dictionary.
    """

    id: str
    name: str = ""
    definition: str | None = None
    kind: SenseKind = "meaning"
    stability: float | None = None
    named: bool = False
    keywords: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    collocates: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    key: int = 0
    subsenses: tuple["Sense", ...] = ()
    entry: str | None = None

    @property
    def label(self) -> str:
        """The end of the id, by which pages and commands know it: `2` or `2a`."""
        return self.id.rpartition(".")[2]


@dataclass(frozen=True)
class Inventory:
    """One method's senses.

    `memberships` is instances by senses. A row adds up to 1, or to 0 for an excluded instance.
    `sublabels` has each instance's place in `subsenses`, or NONE. `examples` is true for an
    instance that a person chose as an example, and false for one rejected.

    `dictionary` names the one that the senses follow. Only a sense from it can lack instances.
    """

    senses: Sequence[Sense]
    memberships: np.ndarray
    sublabels: np.ndarray
    settings: Settings
    pinned: frozenset[str] = frozenset()
    examples: Mapping[str, bool] = field(default_factory=dict)
    dictionary: str | None = None

    @property
    def labels(self) -> np.ndarray:
        """The column of each instance's best sense, or NONE if it is excluded."""
        return np.where(self.memberships.any(axis=1), self.memberships.argmax(axis=1), NONE)

    @property
    def sizes(self) -> np.ndarray:
        """How many instances have each sense as their best."""
        return _counts(self.labels, len(self.senses))

    @property
    def subsenses(self) -> list[Sense]:
        """Those of all the senses, in order."""
        return subsenses_of(self.senses)

    @property
    def subsizes(self) -> np.ndarray:
        """How many instances each subsense has."""
        return _counts(self.sublabels, len(self.subsenses))

    @property
    def size_by_id(self) -> dict[str, int]:
        """The size of each sense and subsense."""
        ids = [sense.id for sense in (*self.senses, *self.subsenses)]
        return dict(zip(ids, [*self.sizes.tolist(), *self.subsizes.tolist()], strict=True))

    def shares(self, weights: np.ndarray) -> dict[str, float]:
        """Each sense's and subsense's share of the weight of the instances not excluded."""
        total = weights[self.labels != NONE].sum()
        return {
            sense.id: float(weights[labels == place].sum() / total)
            for senses, labels in ((self.senses, self.labels), (self.subsenses, self.sublabels))
            for place, sense in enumerate(senses)
        }

    def take(self, rows: np.ndarray) -> "Inventory":
        """The inventory on some of the instances."""
        return replace(self, memberships=self.memberships[rows], sublabels=self.sublabels[rows])

    def attested(self) -> "Inventory":
        """The inventory without the senses and subsenses that have no instance."""
        size = self.size_by_id
        senses = [
            msgspec.structs.replace(
                sense, subsenses=tuple(s for s in sense.subsenses if size[s.id])
            )
            for sense in self.senses
            if size[sense.id]
        ]
        new_places = np.r_[np.cumsum(self.subsizes > 0) - 1, NONE]  # NONE is the last place
        return replace(
            self,
            senses=senses,
            memberships=self.memberships[:, self.sizes > 0],
            sublabels=new_places[self.sublabels],
        )

    def leaves(self) -> "Inventory":
        """The subsenses as senses. A sense stays for those of its instances that have none."""
        leaves = [*self.senses, *self.subsenses]
        columns = np.where(self.sublabels == NONE, self.labels, len(self.senses) + self.sublabels)
        used = {leaves[column].id: column for column in np.unique(columns[columns != NONE])}
        order = [used[sense.id] for sense in flattened(self.senses) if sense.id in used]
        return replace(
            self,
            senses=[leaves[column] for column in order],
            memberships=(columns[:, None] == order).astype(float),
            sublabels=np.full(len(columns), NONE),
        )


def subsenses_of(senses: Sequence[Sense]) -> list[Sense]:
    """The subsenses of all these senses, in order."""
    return [subsense for sense in senses for subsense in sense.subsenses]


def flattened(senses: Sequence[Sense]) -> list[Sense]:
    """Each sense, followed by its subsenses."""
    return [each for sense in senses for each in (sense, *sense.subsenses)]


def graded(senses: Sequence[Sense], weights: np.ndarray) -> dict[str, float]:
    """A row of memberships by sense id, the best first."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    return {senses[column].id: float(weights[column]) for column in order}


def find_sense(senses: Sequence[Sense], wanted: SenseName) -> Sense:
    """The sense or subsense with this id, or else this label, or else this name or entry."""
    every, spelling = flattened(senses), " ".join(str(wanted).split()).casefold()
    for attribute in ("id", "label", "name", "entry"):
        for sense in every:
            if spelling and (getattr(sense, attribute) or "").casefold() == spelling:
                return sense
    listed = "; ".join(f"{sense.id} ({sense.name})" for sense in every)
    raise NotFoundError(f"There is no sense {spelling!r}; choose from {listed}.")


def _counts(labels: np.ndarray, count: int) -> np.ndarray:
    return np.bincount(labels[labels != NONE], minlength=count)
