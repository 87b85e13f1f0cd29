"""Results as DataFrames."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import msgspec
import pandas as pd

from wsigraph.operations.tag import Line
from wsigraph.senses.rows import INSTANCE_COLUMNS, Row

if TYPE_CHECKING:  # these would import the database driver
    from wsigraph.operations.gaps import Gap
    from wsigraph.operations.query import Table
    from wsigraph.operations.show import InventorySummary, LemmaSummary

LEMMA_COLUMNS = ["lemma", "corpus", "frequency", "instances", "senses", "method"]
GAP_COLUMNS = ["status", "lemma", "corpus", "sense", "id", "name", "size", "definition", "entry"]
GIVEN = "_given"  # ends the name of a user's column that a tagged use has too


def of_senses(inventories: "Iterable[InventorySummary]") -> pd.DataFrame:
    """A row for each sense."""
    return pd.DataFrame(
        {"lemma": each.lemma, "corpus": each.corpus, **msgspec.to_builtins(sense)}
        for each in inventories
        for sense in each.senses
    )


def of_gaps(gaps: "Sequence[Gap]") -> pd.DataFrame:
    """A row for each sense, after its status. With no gap, the first columns are still there."""
    rows = [gap | gap["sense"] for gap in msgspec.to_builtins(gaps)]
    return pd.DataFrame(rows, columns=None if rows else GAP_COLUMNS).drop(columns="sense")


def of_lemmas(lemmas: "Sequence[LemmaSummary]") -> pd.DataFrame:
    """A row for each lemma."""
    return pd.DataFrame(msgspec.to_builtins(lemmas), columns=LEMMA_COLUMNS)


def of_instances(rows: Sequence[Row]) -> pd.DataFrame:
    """A row for each instance. With no instance, the columns are still there."""
    return pd.DataFrame(rows, columns=None if rows else INSTANCE_COLUMNS).astype({"year": "Int64"})


def of_lines(lines: Iterable[Line], source: object) -> pd.DataFrame:
    """A row for each tagged use, with the index and columns of a source that is a DataFrame."""
    uses = pd.DataFrame(lines, columns=[*Line.__annotations__])
    if not isinstance(source, pd.DataFrame):
        return uses
    given = source.iloc[uses.source.astype(int)]
    uses.index = given.index
    renamed = {column: f"{column}{GIVEN}" for column in given.columns if column in uses.columns}
    return pd.concat([uses, given.rename(columns=renamed)], axis=1)


def of_table(table: "Table") -> pd.DataFrame:
    """A query's rows, in nullable types where one null would turn years into floats."""
    frame = pd.DataFrame(table.rows, columns=table.columns, dtype=object)
    return frame.convert_dtypes() if frame.isna().any(axis=None) else frame.infer_objects()
