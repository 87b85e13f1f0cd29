"""What SenseGraph says of change: frequencies, attestations, and the words that changed."""

from typing import Any

import msgspec
import pandas as pd

from wsigraph.api.keywords import Lemmas, reading_and_choices, select
from wsigraph.core.instance import Value
from wsigraph.core.progress import Listener
from wsigraph.graph.connection import Connection
from wsigraph.loaders.opened import CorpusRequest
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations import follow, scan
from wsigraph.senses.change import Comparison


class Following:
    """Senses through time, or across the values of a field."""

    _connection: Connection
    _progress: Listener | None

    def timeline(
        self,
        lemma: str,
        by: str = "year",
        period: int | None = None,
        *,
        subsenses: bool = False,
        exact: bool = False,
        scheduler: str | None = None,
        name: str | None = None,
    ) -> pd.DataFrame:
        """Each sense's [share and frequency per million](timeline.md), with intervals.

        Args:
            lemma: The word.
            by: `"year"`, or a field of the documents.
            period: The years in a period.
            subsenses: Whether subsenses get rows too.
            exact: Whether to label every use in the corpus.
            scheduler: The address of a Dask scheduler to encode on.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.timeline("bank", period=50)
        """
        effort = follow.Effort(exact, scheduler=scheduler)
        request = follow.SharesRequest(select(lemma, name), by, period, subsenses, effort)
        return follow.shares(self._connection, request, self._progress)

    def changes(
        self,
        lemma: str,
        split: int | None = None,
        *,
        exact: bool = False,
        quick: bool = False,
        scheduler: str | None = None,
        name: str | None = None,
        **comparison: Any,
    ) -> pd.DataFrame:
        """Each sense's first and last use in the corpus, and whether it was gained or lost.

        Args:
            lemma: The word.
            split: The year that begins the later side; by default the middle one.
            exact: Whether to label every use in the corpus.
            quick: Whether to give the sample's dates, without going through the corpus.
            scheduler: The address of a Dask scheduler to encode on.
            name: The corpus, if a lemma is in several.
            **comparison: `by` and `between` choose two other sides. `absent` and `present` are the
                counts that mean those words.

        Example:
            >>> graph.changes("bank", split=1900)
        """
        effort = follow.Effort(exact, quick, scheduler)
        request = follow.ChangeRequest(select(lemma, name), Comparison(split, **comparison), effort)
        return follow.changes(self._connection, request, self._progress)

    def ranking(
        self,
        lemmas: Lemmas = None,
        split: int | None = None,
        *,
        name: str | None = None,
        **comparison: Any,
    ) -> pd.DataFrame:
        """Stored lemmas by how much they changed.

        Args:
            lemmas: One word or several, or None for all.
            split: The year that begins the later side; by default the middle one.
            name: The corpus, if a lemma is in several.
            **comparison: `by` and `between` choose two other sides. `absent` and `present` are the
                counts that mean those words.

        Example:
            >>> graph.ranking(split=1900)
        """
        request = follow.ChangeRequest(select(lemmas, name), Comparison(split, **comparison))
        return follow.rank(self._connection, request, self._progress)

    def scan(
        self,
        corpus: Source | None = None,
        split: int | None = None,
        *,
        by: str = "year",
        between: tuple[Value, Value] | None = None,
        top: int = 2000,
        candidates: int = 20,
        scheduler: str | None = None,
        name: str | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """A corpus's words by [how much they changed](scan.md). `attrs["between"]` has the sides.

        Args:
            corpus: As in `induce`.
            split: The year that begins the later side; by default the middle one.
            by: `"year"`, or a field of the documents.
            between: Two spans of years, or two values of that field.
            top: How many of the commonest words are screened.
            candidates: How many of the best are induced and stored.
            scheduler: The address of a Dask scheduler to encode on.
            name: The corpus's name.
            **options: Those of `induce`.

        Example:
            >>> graph.scan("texts/", split=1950, candidates=1)
        """
        reading, choices = reading_and_choices(options)
        request = scan.ScanRequest(
            corpus=CorpusRequest(corpus, name, reading),
            comparison=Comparison(split, by=by, between=between),
            top=top,
            candidates=candidates,
            choices=choices,
            scheduler=scheduler,
        )
        sides, findings = scan.scan(self._connection, request, self._progress)
        frame = pd.DataFrame(msgspec.to_builtins(findings))
        frame.attrs["between"] = sides.between
        return frame
