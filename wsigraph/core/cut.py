"""A method's proposal, and the ledger that keeps senses' identities from one to the next."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from wsigraph.core.article import Article, Listed
from wsigraph.core.settings import Settings


class Clusters(NamedTuple):
    """What a method proposes: graded clusters, the largest first, and smaller groups within them.

    The rows of `memberships` add up to 1. `groups` has each instance's group, numbered from 0, or
    -1 for none. A stability is None where the method gives none.
    """

    memberships: np.ndarray
    stability: np.ndarray | None
    groups: np.ndarray
    group_stability: np.ndarray | None = None

    @property
    def labels(self) -> np.ndarray:
        """Each instance's best cluster."""
        return self.memberships.argmax(axis=1)

    def take(self, rows: np.ndarray) -> "Clusters":
        """The clusters on some of the instances."""
        return self._replace(memberships=self.memberships[rows], groups=self.groups[rows])


@dataclass(frozen=True)
class Cut:
    """Clusters, which no edit has touched. Cuts that sort instances alike share a digest.

    With an `article`, the first clusters and groups are its senses and subsenses, and may be empty.
    Every later cut follows the same article.
    """

    clusters: Clusters
    settings: Settings
    digest: str
    article: Article | None = None

    @property
    def listed_senses(self) -> list[Listed]:
        """What the dictionary says of each of the first clusters."""
        return self.article.senses if self.article else []

    @property
    def listed_subsenses(self) -> list[Listed]:
        """What it says of each of the first groups."""
        return self.article.subsenses if self.article else []


class Assignment(Struct, frozen=True, array_like=True):
    """For each cluster, the key of the sense that it would be, and of the one that it goes to.

    The two differ where a claimed sense has taken the cluster in.
    """

    keys: tuple[int, ...] = ()
    owners: tuple[int, ...] = ()


class Placement(Struct, frozen=True, array_like=True):
    """Which sense each of a cut's clusters is, and which subsense each of its groups."""

    clusters: Assignment
    groups: Assignment


class Ledger(Struct, frozen=True):
    """All the keys and labels given so far, so that none is given twice.

    `labels` has them by the parent's key and the sense's own. `placements` has, by a cut's digest
    and the number of edits applied, how the cut was placed; so a cut or an edit that comes back
    brings the same senses back.
    """

    last_key: int = 0
    last_number: int = 0
    labels: dict[int, dict[int, str]] = {}
    placements: dict[str, dict[int, Placement]] = {}
