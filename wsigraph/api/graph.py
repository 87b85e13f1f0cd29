"""SenseGraph: all that the commands do, returning DataFrames."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self

import pandas as pd

from wsigraph.api import frames
from wsigraph.api.editing import Editing
from wsigraph.api.following import Following
from wsigraph.api.keywords import File, Lemmas, listed, reading_and_choices, select, tag_request
from wsigraph.api.sharing import Sharing
from wsigraph.api.tagger import SenseTagger
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import SenseName
from wsigraph.core.progress import Listener
from wsigraph.core.settings import Choices
from wsigraph.graph.connection import Connection
from wsigraph.loaders.opened import CorpusRequest
from wsigraph.loaders.reading.sources import Source
from wsigraph.operations import cut, drop, freeze, gaps, load, show
from wsigraph.operations.query import QueryRequest
from wsigraph.operations.query import query as run_query
from wsigraph.operations.tag import Line, tag
from wsigraph.senses.filters import Filters


class SenseGraph(Editing, Following, Sharing):
    """The senses that are stored in Neo4j. In a `with` block it closes itself.

    A sense or subsense is given by its id, its label (2, "2a") or its name. An edit returns the
    senses as they are afterwards.

    Args:
        uri: The server. By default it is that of `NEO4J_URI`, or else wsigraph's own.
        username: By default `NEO4J_USERNAME`.
        password: By default `NEO4J_PASSWORD`.
        database: By default `NEO4J_DATABASE`, or else the account's home database.
        progress: Called in place of drawing progress bars, from any thread, with a named tuple
            of `step`, `done` and `total`.

    Example:
        >>> graph = SenseGraph()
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
        """Close the connection. A later call opens it again.

        Example:
            >>> graph.close()
        """
        self._connection.close()

    def induce(
        self, lemmas: Lemmas = None, corpus: Source | None = None, **options: Any
    ) -> pd.DataFrame:
        """Load and cluster lemmas, and return a row for each sense.

        If only some lemmas fail, the rest are stored, and `attrs["failed"]` gives the reasons.

        Args:
            lemmas: One word or several. None goes with `top=`, or means those that the corpus
                marks.
            corpus: A path, a list of `Path` objects, or [text in memory](#text-in-memory). None
                means the stored one.
            **options: Those of `wsigraph induce`, such as `name`, `sample` and `dictionary`.

        Example:
            >>> graph.induce("bank", corpus="texts/", senses=2)
        """
        request = _load_request(lemmas, corpus, options)
        induced = load.induce(self._connection, request, self._progress)
        return _with_failures(frames.of_senses(induced.inventories), induced.failures)

    def load(
        self, lemmas: Lemmas = None, corpus: Source | None = None, **options: Any
    ) -> pd.DataFrame:
        """Store each lemma's hypergraph, and return a row for each lemma.

        One that has senses labels its new instances with them. Failures are as in `induce`.

        Args:
            lemmas: One word or several. None goes with `top=`, or means those that the corpus
                marks.
            corpus: A path, a list of `Path` objects, or [text in memory](#text-in-memory). None
                means the stored one.
            **options: Those of `wsigraph load`.

        Example:
            >>> graph.load("office")
        """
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
        """Find senses in the stored hypergraphs. Ids, edits and the dictionary carry over.

        Args:
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.
            dictionary: A file whose senses become the lemmas'.
            **options: Those of `wsigraph cluster`, such as `granularity` and `method`.

        Example:
            >>> graph.cluster("office", granularity=0.7)
        """
        request = cut.CutRequest(select(lemmas, name), Choices.parse(options), dictionary)
        return frames.of_senses(cut.cut(self._connection, request, self._progress))

    def lemmas(self, *, name: str | None = None) -> pd.DataFrame:
        """A row for each stored lemma.

        Args:
            name: One corpus, or None for all.

        Example:
            >>> graph.lemmas()
        """
        return frames.of_lemmas(show.list_lemmas(self._connection, name))

    def senses(self, lemmas: Lemmas = None, *, name: str | None = None) -> pd.DataFrame:
        """A row for each sense, with its evidence, and a list of dicts in `subsenses`.

        Args:
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.senses("bank")[["id", "name", "share"]]
        """
        return frames.of_senses(show.show_senses(self._connection, select(lemmas, name)))

    def gaps(self, lemmas: Lemmas = None, *, name: str | None = None) -> pd.DataFrame:
        """The senses that the dictionary lacks, best supported first, then its unattested ones.

        Args:
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.cluster("office", dictionary="entries.tsv")
            >>> graph.gaps()
        """
        return frames.of_gaps(gaps.gaps(self._connection, select(lemmas, name), self._progress))

    def instances(
        self,
        lemma: str,
        sense: SenseName | None = None,
        *,
        excluded: bool = False,
        name: str | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """The concordance, with [a row for each instance](export.md#instance-rows).

        Args:
            lemma: The word.
            sense: One sense or subsense, or None for all.
            excluded: Whether to list the excluded instances instead.
            name: The corpus, if a lemma is in several.
            **filters: `since` and `until` take a year, `where` a dict of fields, `collocate` a
                word, and `unsure` True.

        Example:
            >>> lines = graph.instances("bank", 1, since=1900)
        """
        request = show.ConcordanceRequest(select(lemma, name), Filters(sense, **filters), excluded)
        return frames.of_instances(show.show_concordance(self._connection, request))

    def entry(self, lemma: str, *, name: str | None = None) -> Entry:
        """A lemma's instances, its senses, and its hypergraph as scipy matrices.

        `hypergraph.kinds[kind]` has an `incidence` matrix, with `weights` and `labels`.

        Args:
            lemma: The word.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.entry("bank").hypergraph.kinds["substitute"].incidence
        """
        return show.show_entry(self._connection, select(lemma, name))

    def tagger(self, lemmas: Lemmas = None, *, name: str | None = None) -> SenseTagger:
        """Read the inventories now, and return them frozen as a `SenseTagger`.

        Args:
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.tagger("bank").save("bank.inventory")
        """
        return SenseTagger(freeze.freeze(self._connection, select(lemmas, name)))

    def tag(
        self, text: Source, lemmas: Lemmas = None, *, name: str | None = None, **options: Any
    ) -> pd.DataFrame:
        """A row for each use in a text, as `SenseTagger.tag` gives.

        Args:
            text: A path, or [text in memory](#text-in-memory).
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.
            **options: Those of `wsigraph tag`, such as `thorough` and `text_column`.

        Example:
            >>> graph.tag(["We sat on the bank."])
        """
        return frames.of_lines(self.stream(text, lemmas, name=name, **options), text)

    def stream(
        self,
        text: Source,
        lemmas: Lemmas = None,
        *,
        name: str | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[Line]:
        """The rows of `tag` as dicts. A lemma's senses are read when the text first has it.

        Args:
            text: A path, or [text in memory](#text-in-memory).
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.
            scheduler: The address of a Dask scheduler to encode on.
            **options: Those of `wsigraph tag`, such as `thorough` and `text_column`.

        Example:
            >>> senses = [use["sense"] for use in graph.stream(sentences, "bank")]
        """
        inventories = freeze.freeze_on_demand(self._connection, select(lemmas, name))
        request = tag_request(text, scheduler, **options)
        return tag(inventories, request, self._progress)

    def query(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        name: str | None = None,
        **more: Any,
    ) -> pd.DataFrame:
        """The rows of a [named query](graph.md), or of any Cypher.

        Args:
            query: The name or the statement.
            parameters: The values of its parameters.
            write: Whether it may change the graph.
            name: The corpus, if a lemma is in several.
            **more: Further parameters.

        Example:
            >>> graph.query("senses", lemma="bank")
        """
        request = QueryRequest(query, {**(parameters or {}), **more}, name, write)
        return frames.of_table(run_query(self._connection, request))

    def drop(
        self,
        lemmas: Lemmas = None,
        *,
        name: str | None = None,
        everything: bool = False,
        confirm: Callable[[pd.DataFrame], bool] = lambda listing: True,
    ) -> pd.DataFrame:
        """Remove lemmas with their edits, or a whole corpus, or everything, and list what went.

        Args:
            lemmas: One word or several, or None for the whole corpus `name`.
            name: The corpus, if a lemma is in several.
            everything: Whether to remove all of wsigraph's data.
            confirm: Gets the list, and says whether to go on. By default nothing is asked.

        Example:
            >>> graph.drop("office")
        """

        def confirmed(listing: Sequence[show.LemmaSummary]) -> bool:
            return confirm(frames.of_lemmas(listing))

        request = drop.DropRequest(select(lemmas, name), everything)
        return frames.of_lemmas(drop.drop(self._connection, request, confirmed))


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
