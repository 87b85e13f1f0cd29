"""SenseGraph: all that the commands do, returning DataFrames."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from wsigraph.core.entry import Entry, Inventory, Sense
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import track
from wsigraph.graph import catalog, explore, update
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_entry, read_senses
from wsigraph.graph.server import browser_url
from wsigraph.graph.write import clear_leftovers, writing
from wsigraph.senses import edit, tables
from wsigraph.senses.tagger import Tagger

if TYPE_CHECKING:
    from wsigraph.api.tagger import SenseTagger
    from wsigraph.loaders.tagging import Line

Lemmas = str | Iterable[str] | None
SenseName = str | int
File = str | os.PathLike[str]


class SenseGraph:
    """The senses stored in Neo4j: the server given, that of NEO4J_URI, or wsigraph's own.

    Methods take `name`, the corpus, which is needed when a lemma is in several. Where
    `lemmas` may be left out, that means all. Options are those of the commands, with underscores.

    >>> with SenseGraph() as graph:
    ...     graph.induce("bank", corpus="texts/")
    """

    def __init__(
        self,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        self._connection = Connection(uri, username, password, database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def induce(self, lemmas: Lemmas = None, corpus: Any = None, **options: Any) -> pd.DataFrame:
        """Load and cluster lemmas, and return their senses.

        If only some lemmas fail, the rest are stored, and `attrs["failed"]` gives the reasons.
        """
        return self._load(lemmas, corpus, True, self._senses, options)

    def load(self, lemmas: Lemmas = None, corpus: Any = None, **options: Any) -> pd.DataFrame:
        """Store each lemma's hypergraph. One that has senses labels its new instances with them."""
        return self._load(lemmas, corpus, False, _listing, options)

    def cluster(self, lemmas: Lemmas, *, name: str | None = None, **options: Any) -> pd.DataFrame:
        """Find senses in the stored hypergraphs. Ids and edits carry over."""
        stored = self._find(lemmas, name, clustered=False)
        for each in track(stored, "Clustering"):
            update.recluster(self._connection, each.key, options)
        return self._senses(stored)

    def lemmas(self, *, name: str | None = None) -> pd.DataFrame:
        return _listing(catalog.lemmas(self._connection, name))

    def senses(self, lemmas: Lemmas = None, *, name: str | None = None) -> pd.DataFrame:
        """A row for each sense, with its evidence."""
        return self._senses(self._find(lemmas, name))

    def instances(
        self, lemma: str, sense: SenseName | None = None, *, name: str | None = None, **filters: Any
    ) -> pd.DataFrame:
        """The concordance. The filters are `since`, `until`, `where`, `collocate` and `unsure`."""
        return tables.concordance(next(self._entries(lemma, name)), sense, **filters)

    def entry(self, lemma: str, *, name: str | None = None) -> Entry:
        """A lemma's instances, its hypergraph as scipy matrices, and its inventories."""
        return read_entry(self._connection, self._find(lemma, name, clustered=False)[0].key)

    def rename(
        self, lemma: str, sense: SenseName, to: str, *, name: str | None = None
    ) -> pd.DataFrame:
        return self._edit(lemma, name, f"rename {sense} to {to}", edit.rename, sense, to)

    def merge(self, lemma: str, *senses: SenseName, name: str | None = None) -> pd.DataFrame:
        return self._edit(lemma, name, f"merge {' + '.join(map(str, senses))}", edit.merge, senses)

    def split(
        self, lemma: str, sense: SenseName, parts: int = 2, *, name: str | None = None
    ) -> pd.DataFrame:
        return self._edit(lemma, name, f"split {sense} in {parts}", edit.split, sense, parts)

    def move(
        self,
        lemma: str,
        instances: str | Iterable[str],
        sense: SenseName,
        *,
        new: bool = False,
        name: str | None = None,
    ) -> pd.DataFrame:
        """Pin instances, by id, to a sense, or with `new` to a new sense of that name."""
        ids = [instances] if isinstance(instances, str) else list(instances)
        description = f"move {', '.join(ids)} to {sense}"
        return self._edit(lemma, name, description, edit.move, ids, sense, new)

    def undo(self, lemma: str, *, name: str | None = None) -> pd.DataFrame:
        """Bring back the senses as they were before the last edit."""
        stored = self._find(lemma, name)
        update.undo(self._connection, stored[0].key)
        return self._senses(stored)

    def tagger(self, lemmas: Lemmas = None, *, name: str | None = None) -> "SenseTagger":
        """The current inventories, frozen."""
        from wsigraph.api.tagger import SenseTagger

        return SenseTagger([Tagger.of(entry) for entry in self._entries(lemmas, name)])

    def tag(
        self, text: Any, lemmas: Lemmas = None, *, name: str | None = None, **options: Any
    ) -> pd.DataFrame:
        """Label the uses in a path, a list of strings or a DataFrame."""
        from wsigraph.loaders.tagging import table

        return table(self.stream(text, lemmas, name=name, **options))

    def stream(
        self, text: Any, lemmas: Lemmas = None, *, name: str | None = None, **options: Any
    ) -> Iterator["Line"]:
        """The rows of `tag` one by one. A lemma's senses are read when the text first has it."""
        from wsigraph.loaders.tagging import Inventories, tag

        stored = {each.lemma: each for each in self._apart(lemmas, name)}

        @cache
        def tagger(lemma: Lemma) -> Tagger:
            try:
                return Tagger.of(read_entry(self._connection, stored[lemma].key, hyperedges=False))
            except NotFoundError as error:
                raise NotFoundError(f"{lemma}: {error}") from None

        variants = {lemma: each.variants for lemma, each in stored.items()}
        languages = {each.language for each in stored.values()}
        return tag(Inventories(variants, languages, tagger), text, **options)

    def timeline(
        self, lemma: str, by: str = "year", period: int | None = None, *, name: str | None = None
    ) -> pd.DataFrame:
        """Each sense's share by period or by a metadata field, with counts and intervals."""
        from wsigraph.senses.timeline import shares

        return shares(next(self._entries(lemma, name)), by, period)

    def changes(
        self, lemma: str, split: int | None = None, *, name: str | None = None, **counts: int
    ) -> pd.DataFrame:
        """Each sense's first and last use, and whether it was gained or lost at a year."""
        from wsigraph.senses.timeline import changes

        return changes(next(self._entries(lemma, name)), split, **counts)

    def ranking(
        self,
        lemmas: Lemmas = None,
        split: int | None = None,
        *,
        name: str | None = None,
        **counts: int,
    ) -> pd.DataFrame:
        """Lemmas by how much their senses' shares changed at a year."""
        from wsigraph.senses.timeline import ranking

        return ranking(self._entries(lemmas, name), split, **counts)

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
        values = {**(parameters or {}), **more}
        if found := explore.named(query):
            query, values = found.statement, found.arguments(values)
            if "lemma" in values:
                values["lemma"] = self._find(values["lemma"], name, "sense" in values)[0].key
            if "sense" in values:
                rows = read_senses(self._connection, values["lemma"])
                senses = [Sense(row["id"], row["name"]) for row in rows]
                values["sense"] = senses[edit.find_sense(senses, values["sense"])].id
        columns, rows = explore.run(self._connection, query, values, write)
        # Nullable types, or one null would turn a column of years into floats.
        table = pd.DataFrame(rows, columns=columns, dtype=object)
        return table.convert_dtypes() if table.isna().any(axis=None) else table.infer_objects()

    def browse(self, lemma: str, *, name: str | None = None) -> str:
        """The link to a picture of the lemma in Neo4j Browser."""
        return browser_url(self._connection.login, explore.picture(self._find(lemma, name)[0].key))

    def report(self, lemmas: Lemmas, path: File, *, name: str | None = None) -> None:
        """Write one HTML file that works offline."""
        from wsigraph.export.report.page import MOST_INSTANCES, write_report

        stored = _at_most(MOST_INSTANCES, self._apart(lemmas, name), "a report")
        write_report(self._read(stored, hyperedges=True), len(stored), Path(path))

    def export(
        self, lemmas: Lemmas, path: File, format: str | None = None, *, name: str | None = None
    ) -> None:
        """Write lemmas in a format, by default that of the file's suffix."""
        from wsigraph.export.formats import FORMATS, chosen_format, export
        from wsigraph.graph.archive import export_archive

        path = Path(path)
        chosen = format or path.suffix.lower().removeprefix(".")
        if chosen == "wsigraph":
            export_archive(self._connection, self._find(lemmas, name, clustered=False), path)
        elif chosen == "inventory":
            self.tagger(lemmas, name=name).save(path)
        else:
            format = chosen_format(path, format)
            stored = _at_most(FORMATS[format].most_instances, self._apart(lemmas, name), format)
            export(self._read(stored, FORMATS[format].has_hyperedges), path, format)

    def import_(self, path: File, *, replace: bool = False) -> pd.DataFrame:
        """Store the lemmas of a `.wsigraph` archive, with their edits."""
        from wsigraph.graph.archive import import_archive

        keys = import_archive(self._connection, Path(path), replace)
        return _listing([each for each in catalog.lemmas(self._connection) if each.key in keys])

    def drop(
        self,
        lemmas: Lemmas = None,
        *,
        name: str | None = None,
        everything: bool = False,
        confirm: Callable[[pd.DataFrame], bool] = lambda listing: True,
    ) -> pd.DataFrame:
        """Remove lemmas with their edits, or a whole corpus, or everything, and list what went."""
        if not (lemmas or name or everything):
            raise UsageError("Say what to drop: lemmas, a corpus with --name, or --all.")
        clear_leftovers(self._connection)
        stored = self._find(lemmas, name, clustered=False)
        if not confirm(_listing(stored)):
            return _listing([])
        with writing(self._connection) as writer:
            writer.drop([each.key for each in stored])
        return _listing(stored)

    def _load(
        self,
        lemmas: Lemmas,
        corpus: Any,
        clustering: bool,
        show: Callable[[Sequence[StoredLemma]], pd.DataFrame],
        options: dict[str, Any],
    ) -> pd.DataFrame:
        from wsigraph.loaders.request import load

        stored, failures = load(self._connection, _listed(lemmas), corpus, clustering, **options)
        table = show(stored)
        table.attrs["failed"] = failures
        return table

    def _edit(
        self,
        lemma: str,
        name: str | None,
        description: str,
        change: Callable[..., Inventory],
        *arguments: Any,
    ) -> pd.DataFrame:
        stored = self._find(lemma, name)
        key = stored[0].key
        update.edit(self._connection, key, description, lambda entry: change(entry, *arguments))
        return self._senses(stored)

    def _find(self, lemmas: Lemmas, name: str | None, clustered: bool = True) -> list[StoredLemma]:
        if lemmas is not None and not (lemmas := _listed(lemmas)):
            raise UsageError("The list of lemmas is empty; name some, or pass None for all.")
        return catalog.select(self._connection, map(Lemma.parse, _listed(lemmas)), name, clustered)

    def _apart(self, lemmas: Lemmas, name: str | None) -> list[StoredLemma]:
        """Lemmas for a result that names no corpus, and so cannot have one of them twice."""
        stored = self._find(lemmas, name)
        for lemma, count in Counter(each.lemma for each in stored).items():
            if count > 1:
                catalog.find(self._connection, lemma, name)  # lists its corpora and stops
        return stored

    def _entries(self, lemmas: Lemmas, name: str | None) -> Iterator[Entry]:
        return self._read(self._apart(lemmas, name))

    def _read(self, stored: Sequence[StoredLemma], hyperedges: bool = False) -> Iterator[Entry]:
        for each in track(stored, "Lemmas"):
            yield read_entry(self._connection, each.key, hyperedges)

    def _senses(self, stored: Sequence[StoredLemma]) -> pd.DataFrame:
        return pd.DataFrame(
            {"lemma": str(each.lemma), "corpus": each.corpus, **sense}
            for each in stored
            for sense in read_senses(self._connection, each.key)
        )


def _listed(lemmas: Lemmas) -> list[str]:
    return [lemmas] if isinstance(lemmas, str) else list(() if lemmas is None else lemmas)


def _at_most(limit: float, stored: list[StoredLemma], form: str) -> list[StoredLemma]:
    if (count := sum(each.instances for each in stored)) > limit:
        raise UsageError(
            f"{count:,} instances are more than the {limit:,} that {form} holds; "
            "name fewer lemmas, or export them as CSV."
        )
    return stored


def _listing(stored: Sequence[StoredLemma]) -> pd.DataFrame:
    columns = ["lemma", "corpus", "frequency", "instances", "senses", "method"]
    rows = [[str(each.lemma), *(getattr(each, name) for name in columns[1:])] for each in stored]
    return pd.DataFrame(rows, columns=columns)
