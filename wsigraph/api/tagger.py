"""SenseTagger: frozen inventories that label new text with no database."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from wsigraph.api import frames
from wsigraph.api.keywords import tag_request
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations.tag import Inventories, Line, annotate, saved_taggers, tag
from wsigraph.senses.saved import save_inventories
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
        return cls(saved_taggers(Path(path), lemmas or ()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inventories to one file."""
        save_inventories(self.taggers, Path(path))

    def stream(self, text: Source, scheduler: str | None = None, **options: Any) -> Iterator[Line]:
        """A dict for each use in a path, a list of strings or a DataFrame, in bounded memory."""
        return tag(Inventories.of(self.taggers), tag_request(text, scheduler, **options))

    def tag(self, text: Source, scheduler: str | None = None, **options: Any) -> pd.DataFrame:
        """The rows of `stream` as one table."""
        return frames.of_lines(self.stream(text, scheduler, **options))

    def annotate(
        self,
        text: Source,
        output_format: str = "text",
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[str]:
        """The pieces of the whole text, as `text` with word#sense or as `conllu`."""
        request = tag_request(text, scheduler, **options)
        return annotate(Inventories.of(self.taggers), request, output_format)

    @property
    def senses(self) -> pd.DataFrame:
        """A row for each sense."""
        return pd.DataFrame(
            {"lemma": str(tagger.lemma), "id": sense.id, "name": sense.name}
            | {"keywords": list(sense.keywords), "definition": sense.definition}
            for tagger in self.taggers
            for sense in tagger.senses
        )

    def _repr_html_(self) -> str:
        return self.senses.to_html()
