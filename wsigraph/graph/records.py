"""Cuts and edits in the packed forms that the graph and archives hold."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.article import Article
from wsigraph.core.cut import Clusters, Cut
from wsigraph.core.settings import Settings
from wsigraph.senses.packing import Array

Record = TypeVar("Record")


class PackedCut(Struct, frozen=True):
    """It has the ids of its rows, since a user may delete instances in Cypher."""

    ids: list[str]
    settings: Settings
    digest: str
    memberships: Array
    stability: Array | None
    groups: Array
    group_stability: Array | None
    article: Article | None = None

    @classmethod
    def of(cls, cut: Cut, ids: Sequence[str]) -> "PackedCut":
        """The cut of the instances with these ids."""
        clusters = cut.clusters
        return cls(
            list(ids),
            cut.settings,
            cut.digest,
            Array.of(clusters.memberships, "<f4"),
            _figures(clusters.stability),
            Array.of(clusters.groups, "<i4"),
            _figures(clusters.group_stability),
            cut.article,
        )

    def on(self, ids: Sequence[str]) -> Cut:
        """The cut of those of its instances that have these ids."""
        row = {each: at for at, each in enumerate(self.ids)}
        clusters = Clusters(
            self.memberships.numpy(),
            self.stability.numpy() if self.stability else None,
            self.groups.numpy(),
            self.group_stability.numpy() if self.group_stability else None,
        )
        rows = np.array([row[each] for each in ids], int)
        return Cut(clusters.take(rows), self.settings, self.digest, self.article)


def to_bytes(record: Struct) -> bytes:
    """A record as a node's property."""
    return zlib.compress(msgspec.msgpack.encode(record), level=1)


def from_bytes(data: bytes, record: type[Record]) -> Record:
    """The record that `to_bytes` packed."""
    return msgspec.msgpack.decode(zlib.decompress(data), type=record)


def _figures(figures: np.ndarray | None) -> Array | None:
    return None if figures is None else Array.of(figures, "<f8")
