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
    """Frozen inventories, from `SenseTagger.load`, `SenseGraph.tagger` or `SenseInducer.tagger_`.

    Args:
        taggers: One for each lemma. Join those of several to tag with them all at once.

    Example:
        >>> tagger = SenseTagger(model.tagger_.taggers)
    """

    def __init__(self, taggers: Sequence[Tagger]) -> None:
        self.taggers = list(taggers)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], lemmas: Sequence[str] | None = None
    ) -> "SenseTagger":
        """Read the inventories of a saved file.

        Args:
            path: A file from `save` or `wsigraph export`.
            lemmas: Those to read, if not all.

        Example:
            >>> tagger = SenseTagger.load("bank.inventory")
        """
        return cls(saved_taggers(Path(path), lemmas or ()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the inventories to one file.

        Args:
            path: The file.

        Example:
            >>> tagger.save("copy.inventory")
        """
        save_inventories(self.taggers, Path(path))

    def stream(self, text: Source, scheduler: str | None = None, **options: Any) -> Iterator[Line]:
        """A dict for each use with [its fields](senses.md#tagging), in bounded memory.

        Args:
            text: A path, or [text in memory](#text-in-memory).
            scheduler: The address of a Dask scheduler to encode on.
            **options: Those of `wsigraph tag`, such as `thorough` and `text_column`.

        Example:
            >>> for use in tagger.stream(sentences):
            ...     print(use["sense"], use["confidence"])
        """
        return tag(Inventories.of(self.taggers), tag_request(text, scheduler, **options))

    def tag(self, text: Source, scheduler: str | None = None, **options: Any) -> pd.DataFrame:
        """The rows of `stream` as one table. A DataFrame's index and columns are kept.

        Args:
            text: A path, or [text in memory](#text-in-memory).
            scheduler: The address of a Dask scheduler to encode on.
            **options: Those of `wsigraph tag`, such as `thorough` and `text_column`.

        Example:
            >>> frame = pd.DataFrame({"text": ["We sat on the bank."], "genre": ["tale"]}, [7])
            >>> tagger.tag(frame)[["genre", "sense", "confidence"]]
        """
        return frames.of_lines(self.stream(text, scheduler, **options), text)

    def annotate(
        self,
        text: Source,
        output_format: str = "text",
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[str]:
        """The whole text with its senses, piece by piece.

        Args:
            text: A path, or [text in memory](#text-in-memory).
            output_format: `"text"` for running text with `word#sense`, or `"conllu"`.
            scheduler: The address of a Dask scheduler to encode on.
            **options: Those of `wsigraph tag`, such as `thorough` and `text_column`.

        Example:
            >>> "".join(tagger.annotate(["We sat on the bank."]))
        """
        request = tag_request(text, scheduler, **options)
        return annotate(Inventories.of(self.taggers), request, output_format)

    @property
    def senses(self) -> pd.DataFrame:
        """A row for each sense.

        Example:
            >>> tagger.senses[["id", "name"]]
        """
        return pd.DataFrame(
            {"lemma": str(tagger.lemma), "id": sense.id, "name": sense.name}
            | {"keywords": list(sense.keywords), "definition": sense.definition}
            for tagger in self.taggers
            for sense in tagger.senses
        )

    def _repr_html_(self) -> str:
        return self.senses.to_html()
