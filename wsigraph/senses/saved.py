"""An inventory in one file, which tags text with no database."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from msgspec import Struct, field

from wsigraph.core.entry import Sense
from wsigraph.core.instance import Lemma
from wsigraph.senses import packing
from wsigraph.senses.packing import Array
from wsigraph.senses.tagger import Tagger


class SavedInventory(Struct, frozen=True):
    lemma: Lemma
    variants: tuple[str, ...]
    language: str
    senses: tuple[Sense, ...]
    space: str | None = field(name="kind")
    state: bytes = field(name="embedder")
    exemplars: Array
    memberships: Array


def save_inventories(taggers: Iterable[Tagger], path: Path) -> None:
    packing.write(path, "inventory", map(_packed, taggers))


def load_inventories(path: Path) -> list[Tagger]:
    return list(packing.read(path, "inventory", SavedInventory, _unpacked))


def _packed(tagger: Tagger) -> SavedInventory:
    fields = {name: getattr(tagger, name) for name in SavedInventory.__struct_fields__}
    fields["exemplars"] = Array.of(tagger.exemplars, "<i2")
    fields["memberships"] = Array.of(tagger.memberships, "<f8")
    return SavedInventory(**fields)


def _unpacked(saved: SavedInventory) -> Tagger:
    fields = {name: getattr(saved, name) for name in saved.__struct_fields__}
    fields["exemplars"] = saved.exemplars.numpy().astype(np.float32)
    fields["memberships"] = saved.memberships.numpy().reshape(-1, len(saved.senses))
    fields["space"] = "encoder" if saved.space == "substitute" else saved.space
    return Tagger(**fields)
