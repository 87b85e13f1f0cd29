"""SenseGraph's pages and files."""

from pathlib import Path

import pandas as pd

from wsigraph.api import frames
from wsigraph.api.keywords import File, Lemmas, select
from wsigraph.api.notebook import Report
from wsigraph.core.progress import Listener
from wsigraph.graph.connection import Connection
from wsigraph.operations import export, import_archive
from wsigraph.operations.query import browse


class Sharing:
    """Stored lemmas on their way to a reader, another program or another database."""

    _connection: Connection
    _progress: Listener | None

    def show(self, lemmas: Lemmas = None, *, name: str | None = None) -> Report:
        """The report, for a notebook to display.

        Args:
            lemmas: One word or several, or None for all.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.show("bank")
        """
        return Report.written_by(lambda path: self.report(lemmas, path, name=name))

    def browse(self, lemma: str, *, name: str | None = None) -> str:
        """The link to a picture of the lemma in Neo4j Browser.

        Args:
            lemma: The word.
            name: The corpus, if a lemma is in several.

        Example:
            >>> link = graph.browse("bank")
        """
        return browse(self._connection, select(lemma, name))

    def report(self, lemmas: Lemmas, path: File, *, name: str | None = None) -> None:
        """Write [the report](export.md#the-report), one HTML file that works offline.

        Args:
            lemmas: One word or several, or None for all.
            path: The file.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.report("bank", "bank.html")
        """
        request = export.ExportRequest(select(lemmas, name), Path(path))
        export.report(self._connection, request, self._progress)

    def export(
        self, lemmas: Lemmas, path: File, format: str | None = None, *, name: str | None = None
    ) -> None:
        """Write lemmas to a file.

        Args:
            lemmas: One word or several, or None for all.
            path: The file.
            format: One of [the formats](export.md); by default that of the file's suffix.
            name: The corpus, if a lemma is in several.

        Example:
            >>> graph.export("bank", "bank.wsigraph")
        """
        request = export.ExportRequest(select(lemmas, name), Path(path), format)
        export.export(self._connection, request, self._progress)

    def import_(self, path: File, *, replace: bool = False) -> pd.DataFrame:
        """Store the lemmas of an archive with their edits, and return a row for each.

        Args:
            path: A `.wsigraph` file.
            replace: Whether they may take the place of stored ones.

        Example:
            >>> graph.import_("bank.wsigraph", replace=True)
        """
        request = import_archive.ImportRequest(Path(path), replace)
        imported = import_archive.import_archive(self._connection, request, self._progress)
        return frames.of_lemmas(imported)
