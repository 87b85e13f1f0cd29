"""Rows that a program holds: strings, lists of tokens, spaCy Docs, or a DataFrame's."""

from collections.abc import Iterable, Iterator
from typing import Any

from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Document
from wsigraph.loaders.reading import spacy_docs, tables
from wsigraph.loaders.reading.documents import inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage


def passages(source: Any, file: File) -> Iterator[Passage]:
    """A document for each row, named by its number."""
    if hasattr(source, "columns"):
        cells = source.astype(object).where(source.notna(), None).itertuples(index=False, name=None)
        names = [str(name) for name in source.columns]
        yield from tables.passages((dict(zip(names, row, strict=True)) for row in cells), file)
        return
    for number, row in enumerate(rows(source)):
        document = Document(inside("", number))
        if not isinstance(row, str):
            yield from spacy_docs.sentences(document, row)
        elif row.strip():
            yield Passage(document, row)
        else:
            file.summary.skip("rows without text", f"row {number}")


def rows(source: Iterable[Any]) -> Iterator[Any]:
    """Each row as a string, empty for None, NaN or NA. Only a tagged Doc stays as it is."""
    if not isinstance(source, Iterable):
        raise UsageError(f"{source!r:.40} is not a corpus; give a path, strings or a DataFrame.")
    several: Iterable[Any] = [source] if spacy_docs.is_doc(source) else source
    for number, row in enumerate(several):
        if isinstance(row, str):
            yield str(row)
        elif spacy_docs.is_doc(row):
            yield row if spacy_docs.is_tagged(row) else row.text
        elif isinstance(row, list) and all(isinstance(token, str) for token in row):
            yield " ".join(row)
        elif str(row) in ("None", "nan", "<NA>"):
            yield ""
        else:
            raise UsageError(
                f"Row {number} is {row!r:.40}, not text; "
                "give a string, a list of tokens or a spaCy Doc for each row."
            )


def content(source: Any) -> Any:
    """All that is read from the rows, for a digest."""
    if hasattr(source, "columns"):
        return source.to_csv(index=False)
    return [
        row if isinstance(row, str) else (row.text, spacy_docs.tokens(row)) for row in rows(source)
    ]
