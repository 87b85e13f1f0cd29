"""SenseGraph: all that the commands do, returning DataFrames."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import msgspec
import pandas as pd

from wsigraph.api import frames
from wsigraph.api.editing import Editing
from wsigraph.api.keywords import Lemmas, listed, named_lemmas, reading_and_choices, tag_request
from wsigraph.api.tagger import SenseTagger
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Value
from wsigraph.core.inventory import SenseName
from wsigraph.core.progress import Listener
from wsigraph.core.settings import Choices
from wsigraph.graph.connection import Connection
from wsigraph.loaders.opened import CorpusRequest
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations import (
    cut,
    drop,
    export,
    follow,
    freeze,
    gaps,
    import_archive,
    load,
    scan,
    show,
)
from wsigraph.operations.query import QueryRequest, browse
from wsigraph.operations.query import query as run_query
from wsigraph.operations.selection import Selection
from wsigraph.operations.tag import Line, tag
from wsigraph.senses.change import Comparison
from wsigraph.senses.filters import Filters

File = str | os.PathLike[str]


class SenseGraph(Editing):
    """The senses stored in Neo4j: the server given, that of NEO4J_URI, or wsigraph's own.

    Methods take `name`, the corpus, which is needed when a lemma is in several. Where
    `lemmas` may be left out, that means all. Options are those of the commands, with underscores.
    Long work calls `progress` with a `step`, a count `done` and a `total`, or else draws a bar.

    >>> with SenseGraph() as graph:
    ...     graph.induce("bank", corpus="texts/")
    """

    def __init__(
        self,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        *,
        progress: Listener | None = None,
    ) -> None:
        self._connection = Connection(uri, username, password, database)
        self._progress = progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A later call opens it again."""
        self._connection.close()

    def induce(
        self, lemmas: Lemmas = None, corpus: Source | None = None, **options: Any
    ) -> pd.DataFrame:
        """Load and cluster lemmas, and return their senses.

        If only some lemmas fail, the rest are stored, and `attrs["failed"]` gives the reasons.
        """
        request = _load_request(lemmas, corpus, options)
        induced = load.induce(self._connection, request, self._progress)
        return _with_failures(frames.of_senses(induced.inventories), induced.failures)

    def load(
        self, lemmas: Lemmas = None, corpus: Source | None = None, **options: Any
    ) -> pd.DataFrame:
        """Store each lemma's hypergraph. One that has senses labels its new instances with them."""
        request = _load_request(lemmas, corpus, options)
        loaded = load.load(self._connection, request, self._progress)
        return _with_failures(frames.of_lemmas(loaded.lemmas), loaded.failures)

    def cluster(
        self,
        lemmas: Lemmas,
        *,
        name: str | None = None,
        dictionary: File | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Find senses in the stored hypergraphs. Ids, edits and the dictionary carry over."""
        request = cut.CutRequest(_select(lemmas, name), Choices.parse(options), dictionary)
        return frames.of_senses(cut.cut(self._connection, request, self._progress))

    def lemmas(self, *, name: str | None = None) -> pd.DataFrame:
        """A row for each stored lemma."""
        return frames.of_lemmas(show.list_lemmas(self._connection, name))

    def senses(self, lemmas: Lemmas = None, *, name: str | None = None) -> pd.DataFrame:
        """A row for each sense, with its evidence and its subsenses."""
        return frames.of_senses(show.show_senses(self._connection, _select(lemmas, name)))

    def gaps(self, lemmas: Lemmas = None, *, name: str | None = None) -> pd.DataFrame:
        """The senses that the dictionary lacks, best supported first, then its unattested ones."""
        return frames.of_gaps(gaps.gaps(self._connection, _select(lemmas, name), self._progress))

    def instances(
        self,
        lemma: str,
        sense: SenseName | None = None,
        *,
        excluded: bool = False,
        name: str | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """The concordance. The filters are `since`, `until`, `where`, `collocate` and `unsure`."""
        request = show.ConcordanceRequest(_select(lemma, name), Filters(sense, **filters), excluded)
        return frames.of_instances(show.show_concordance(self._connection, request))

    def entry(self, lemma: str, *, name: str | None = None) -> Entry:
        """A lemma's instances, its hypergraph as scipy matrices, and its inventories."""
        return show.show_entry(self._connection, _select(lemma, name))

    def tagger(self, lemmas: Lemmas = None, *, name: str | None = None) -> SenseTagger:
        """The current inventories, frozen."""
        return SenseTagger(freeze.freeze(self._connection, _select(lemmas, name)))

    def tag(
        self, text: Source, lemmas: Lemmas = None, *, name: str | None = None, **options: Any
    ) -> pd.DataFrame:
        """Label the uses in a path, a list of strings or a DataFrame."""
        return frames.of_lines(self.stream(text, lemmas, name=name, **options))

    def stream(
        self,
        text: Source,
        lemmas: Lemmas = None,
        *,
        name: str | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[Line]:
        """The rows of `tag` one by one. A lemma's senses are read when the text first has it."""
        inventories = freeze.freeze_on_demand(self._connection, _select(lemmas, name))
        request = tag_request(text, scheduler, **options)
        return tag(inventories, request, self._progress)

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
        """Each sense's share and frequency per million by period or field, with intervals.

        With `exact`, every use in the corpus is labelled.
        """
        effort = follow.Effort(exact, scheduler=scheduler)
        request = follow.SharesRequest(_select(lemma, name), by, period, subsenses, effort)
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

        The comparison's options are `absent`, `present`, `by` and `between`.
        """
        effort = follow.Effort(exact, quick, scheduler)
        request = follow.ChangeRequest(
            _select(lemma, name), Comparison(split, **comparison), effort
        )
        return follow.changes(self._connection, request, self._progress)

    def ranking(
        self,
        lemmas: Lemmas = None,
        split: int | None = None,
        *,
        name: str | None = None,
        **comparison: Any,
    ) -> pd.DataFrame:
        """Lemmas by how much their senses' shares changed at a year, or `between` two sides."""
        request = follow.ChangeRequest(_select(lemmas, name), Comparison(split, **comparison))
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
        """The `top` commonest words by how much they changed. The best `candidates` are induced.

        `attrs["between"]` has the two sides. Further options are those of `induce`.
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

    def query(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        name: str | None = None,
        **more: Any,
    ) -> pd.DataFrame:
        """Run a query of `cypher/explore/` by name, or any Cypher."""
        request = QueryRequest(query, {**(parameters or {}), **more}, name, write)
        return frames.of_table(run_query(self._connection, request))

    def browse(self, lemma: str, *, name: str | None = None) -> str:
        """The link to a picture of the lemma in Neo4j Browser."""
        return browse(self._connection, _select(lemma, name))

    def report(self, lemmas: Lemmas, path: File, *, name: str | None = None) -> None:
        """Write one HTML file that works offline."""
        request = export.ExportRequest(_select(lemmas, name), Path(path))
        export.report(self._connection, request, self._progress)

    def export(
        self, lemmas: Lemmas, path: File, format: str | None = None, *, name: str | None = None
    ) -> None:
        """Write lemmas in a format, by default that of the file's suffix."""
        request = export.ExportRequest(_select(lemmas, name), Path(path), format)
        export.export(self._connection, request, self._progress)

    def import_(self, path: File, *, replace: bool = False) -> pd.DataFrame:
        """Store the lemmas of a `.wsigraph` archive, with their edits."""
        request = import_archive.ImportRequest(Path(path), replace)
        imported = import_archive.import_archive(self._connection, request, self._progress)
        return frames.of_lemmas(imported)

    def drop(
        self,
        lemmas: Lemmas = None,
        *,
        name: str | None = None,
        everything: bool = False,
        confirm: Callable[[pd.DataFrame], bool] = lambda listing: True,
    ) -> pd.DataFrame:
        """Remove lemmas with their edits, or a whole corpus, or everything, and list what went."""

        def confirmed(listing: Sequence[show.LemmaSummary]) -> bool:
            return confirm(frames.of_lemmas(listing))

        request = drop.DropRequest(_select(lemmas, name), everything)
        return frames.of_lemmas(drop.drop(self._connection, request, confirmed))


def _select(lemmas: Lemmas, name: str | None) -> Selection:
    return Selection(named_lemmas(lemmas), name)


def _load_request(
    lemmas: Lemmas, source: Source | None, options: Mapping[str, Any]
) -> load.LoadRequest:
    own = ("name", "forget", "top", "variants", "background", "scheduler", "dictionary")
    reading, choices = reading_and_choices({k: v for k, v in options.items() if k not in own})
    return load.LoadRequest(
        lemmas=listed(lemmas),
        top=options.get("top"),
        variants=options.get("variants", ()),
        corpus=CorpusRequest(source, options.get("name"), reading, options.get("forget")),
        background=options.get("background"),
        choices=choices,
        scheduler=options.get("scheduler"),
        dictionary=options.get("dictionary"),
    )


def _with_failures(frame: pd.DataFrame, failures: Mapping[str, str]) -> pd.DataFrame:
    frame.attrs["failed"] = failures
    return frame
