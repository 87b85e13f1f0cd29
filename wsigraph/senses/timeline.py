"""How a lemma's senses vary over time, or over any field of its documents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Instance, Value
from wsigraph.core.progress import log
from wsigraph.senses import change
from wsigraph.senses.change import Comparison

WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)  # of a period, in years
MOST_PERIODS = 25
PERIOD_SIZE = 15  # the instances that a period should have on average
Z = 1.959964  # 95% of the normal distribution


def shares(entry: Entry, by: str = "year", period: int | None = None) -> pd.DataFrame:
    """Each sense's share of each period or value, with its 95% Wilson interval.

    A calendar period runs from the year `period` to the year `until`, both included.
    """
    if by == "year":
        values, width = periods(entry, period)
    elif period is None:
        values = field_values(entry, by)
    else:
        raise UsageError(f"A period is a number of years; leave it out to group by {by}.")
    _note_missing(entry, values, "date" if by == "year" else by)
    frame = tabulate(entry, values)
    if by == "year":
        frame.insert(1, "until", frame["period"] + width - 1)
    return frame


def periods(entry: Entry, width: int | None = None) -> tuple[list[Value | None], int]:
    """The first year of each instance's period, which is a multiple of the width; and the width."""
    years = _known(_years(entry), entry.lemma)
    if width is None:
        most = min(max(len(years) // PERIOD_SIZE, 4), MOST_PERIODS)
        width = next((w for w in WIDTHS if len(np.unique(years // w)) <= most), WIDTHS[-1])
    elif not 1 <= width <= 10_000:
        raise UsageError(f"A period of {width} years is impossible; give 1 to 10000.")
    dates = (use.document.year for use in entry.instances)
    return [None if year is None else year // width * width for year in dates], width


def field_names(entry: Entry) -> list[str]:
    return sorted({name for use in entry.instances for name in use.document.metadata})


def field_values(entry: Entry, name: str) -> list[Value | None]:
    """Each instance's value of a metadata field, or for `source` its document's name."""
    names = field_names(entry)
    name = f"meta_{name}" if f"meta_{name}" in names else name
    if name in names:
        values = (use.document.metadata.get(name) for use in entry.instances)
        return [None if value == "" else value for value in values]
    if name == "source":
        return [use.document.name for use in entry.instances]
    known = ", ".join(dict.fromkeys(["year", "source", *names]))
    raise NotFoundError(
        f"No document of {entry.lemma} has the field {name!r}; choose from {known}."
    )


def tabulate(entry: Entry, values: Sequence[Value | None]) -> pd.DataFrame:
    """A row for each value that occurs and each sense, counting instances by their best sense."""
    senses = entry.inventory.senses
    counts = {value: [0] * len(senses) for value in set(values) if value is not None}
    for value, label in zip(values, entry.inventory.labels, strict=True):
        if value is not None:
            counts[value][label] += 1
    rows = [
        (value, sense.id, sense.name, count, sum(counts[value]))
        for value in sorted(counts, key=lambda value: (isinstance(value, str), value))
        for sense, count in zip(senses, counts[value], strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["period", "sense", "name", "count", "total"])
    n, share = frame["total"], frame["count"] / frame["total"]
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    margin = Z * (share * (1 - share) / n + Z**2 / (4 * n**2)) ** 0.5 / (1 + Z**2 / n)
    low, high = (centre - margin).clip(0, share), (centre + margin).clip(share, 1)
    return frame.assign(share=share, low=low, high=high)


def changes(entry: Entry, comparison: Comparison = Comparison()) -> pd.DataFrame:
    """Each sense before the year of the split and from it on, with its first and last attestation.

    `subsenses` has such rows for its subsenses. The frame's `attrs` hold the `split` and the
    lemma's `change` score.
    """
    years, inventory = _years(entry), entry.inventory
    split = change.split_year(_known(years, entry.lemma), comparison.split)
    _note_missing(entry, [use.document.year for use in entry.instances], "date")
    if is_sample(entry):
        log.info("Attestations are those of a sample of the %d instances.", entry.frequency)
    comparison = msgspec.structs.replace(comparison, split=split)
    rows, score = _change_rows(entry, comparison)
    leaves, _ = _change_rows(replace(entry, inventories=[inventory.leaves()]), comparison)
    leaf = {row["sense"]: row for row in leaves}
    for row, sense in zip(rows, inventory.senses, strict=True):
        row["subsenses"] = [leaf[subsense.id] for subsense in sense.subsenses]
    frame = pd.DataFrame(rows).astype({"first_year": "Int64", "last_year": "Int64"})
    frame.attrs = {"split": split, "change": score}
    return frame


def _change_rows(entry: Entry, comparison: Comparison) -> tuple[list[dict[str, Any]], float]:
    inventory = entry.inventory
    before, after, status, score = change.compare(_years(entry), inventory.memberships, comparison)
    rows = [
        {"sense": sense.id, "name": sense.name, "status": str(status[column])}
        | {"before": int(before[column]), "after": int(after[column])}
        | {"share_before": before[column] / (before.sum() or np.nan)}
        | {"share_after": after[column] / (after.sum() or np.nan)}
        | _cited(attestations(entry, inventory.labels == column))
        | {"kind": sense.kind}
        for column, sense in enumerate(inventory.senses)
    ]
    return rows, score


def is_sample(entry: Entry) -> bool:
    """Whether uses were left out for lack of room, and not only as repeats."""
    return entry.frequency > len(entry.instances) >= entry.settings.sample


def attestations(entry: Entry, inside: np.ndarray) -> tuple[Instance, Instance] | None:
    """The earliest and latest instance in a mask; within a year, the surest."""
    weights = entry.inventory.memberships.max(axis=1)
    rows = np.flatnonzero(inside)
    uses = [entry.instances[row] for row in rows[np.argsort(-weights[rows], kind="stable")]]
    dated = [(year, use) for use in uses if (year := use.document.year) is not None]
    if not dated:
        return None
    return min(dated, key=lambda pair: pair[0])[1], max(dated, key=lambda pair: pair[0])[1]


def _cited(uses: tuple[Instance, Instance] | None) -> dict[str, Any]:
    cited: dict[str, Any] = {}
    for which, use in zip(["first", "last"], uses or [None, None], strict=True):
        cited[f"{which}_year"] = use and use.document.year
        cited |= {f"{which}_source": use and use.document.name, f"{which}_text": use and use.text}
    return cited


def ranking(entries: Iterable[Entry], comparison: Comparison = Comparison()) -> pd.DataFrame:
    """Lemmas by falling change score, around one split year that they all share."""
    # Texts and hypergraphs are let go, so that thousands of entries can stream through.
    kept = [(e.lemma, _years(e), e.inventory.memberships, e.inventory.senses) for e in entries]
    dates = np.concatenate([[], *(years for _, years, *_ in kept)])
    owner = kept[0][0] if len(kept) == 1 else "these lemmas"
    split = change.split_year(_known(dates, owner), comparison.split)
    comparison = msgspec.structs.replace(comparison, split=split)
    rows = []
    for lemma, years, memberships, senses in kept:
        before, after, status, score = change.compare(years, memberships, comparison)
        row = {"lemma": str(lemma), "change": score, "split": split}
        row |= {"before": before.sum(), "after": after.sum()}
        for event in "gained", "lost":
            row[event] = [sense.name for sense in compress(senses, status == event)]
        rows.append(row)
    frame = pd.DataFrame(rows)
    return frame.sort_values(["change", "lemma"], ascending=[False, True], ignore_index=True)


def _years(entry: Entry) -> np.ndarray:
    """NaN stands for no date."""
    return np.array([use.document.year for use in entry.instances], float)


def _known(years: np.ndarray, owner: object) -> np.ndarray:
    if np.isnan(years).all():
        raise NotFoundError(
            f"No instance of {owner} has a date; put the year in each file's name "
            "or in a `date` column, or group by another field."
        )
    return years[~np.isnan(years)].astype(int)


def _note_missing(entry: Entry, values: Sequence[Value | None], what: str) -> None:
    if missing := values.count(None):
        log.info(
            "%d of the %d instances of %s have no %s and are left out.",
            *(missing, len(values), entry.lemma, what),
        )
