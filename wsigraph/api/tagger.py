"""SenseTagger: frozen inventories that label new text with no database."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from wsigraph.core.errors import NotFoundError
from wsigraph.core.instance import Lemma
from wsigraph.loaders import tagging
from wsigraph.loaders.reading.sources import Source
from wsigraph.senses.saved import load_inventories, save_inventories
from wsigraph.senses.tagger import Tagger


class SenseTagger:
    """Get one from `SenseGraph.tagger`, `SenseInducer.tagger_` or `SenseTagger.load`."""

    def __init__(self, taggers: Sequence[Tagger]) -> None:
        self.taggers = list(taggers)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], lemmas: Sequence[str] | None = None
    ) -> "SenseTagger":
        """The inventories of a saved file: all of them, or those of some lemmas."""
        saved = {tagger.lemma: tagger for tagger in load_inventories(Path(path))}
        wanted = [Lemma.parse(lemma) for lemma in lemmas] if lemmas else list(saved)
        if missing := [str(lemma) for lemma in wanted if lemma not in saved]:
            held = ", ".join(map(str, saved))
            raise NotFoundError(f"{path} has no {', '.join(missing)}; choose from {held}.")
        return cls([saved[lemma] for lemma in wanted])

    def save(self, path: str | os.PathLike[str]) -> None:
        save_inventories(self.taggers, Path(path))

    def stream(self, text: Source, **options: Any) -> Iterator[tagging.Line]:
        """A dict for each use in a path, a list of strings or a DataFrame, in bounded memory."""
        return tagging.tag(tagging.Inventories.of(self.taggers), text, **options)

    def tag(self, text: Source, **options: Any) -> pd.DataFrame:
        """The rows of `stream` as one table."""
        return tagging.table(self.stream(text, **options))

    @property
    def senses(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"lemma": str(each.lemma), "id": s.id, "name": s.name, "keywords": list(s.keywords)}
            for each in self.taggers
            for s in each.senses
        )

    def _repr_html_(self) -> str:
        return self.senses.to_html()
