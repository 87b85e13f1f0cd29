"""How a lemma's senses vary over time, or over any field of its documents."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from wsigraph.entry import Entry
from wsigraph.errors import NotFoundError, UsageError
from wsigraph.instance import Instance, Value
from wsigraph.progress import log

WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)  # of a period, in years
MOST_PERIODS = 25
PERIOD_SIZE = 15  # the instances that a period should have on average
MIN_SIDE = 5  # instances before and after a split; with fewer, a change score is noise
Z = 1.959964  # 95% of the normal distribution
SIGNIFICANCE = 0.05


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
    years = _years([entry])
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
    if name in (names := field_names(entry)):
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


def changes(
    entry: Entry, split: int | None = None, absent: int = 1, present: int = 5
) -> pd.DataFrame:
    """Each sense before the year `split` and from it on, with its first and last attestation.

    A sense is gained if it has at most `absent` instances before and at least `present` after
    (Schlechtweg et al. 2020), and so few would seldom come by chance (Fisher's exact test).
    """
    if not 0 <= absent < present:
        raise UsageError(f"absent is {absent} and present {present}; give 0 <= absent < present.")
    split = _split([entry], split)
    _note_missing(entry, [use.document.year for use in entry.instances], "date")
    if entry.frequency > len(entry.instances):
        log.info("Attestations are those of a sample; --sample %d loads all.", entry.frequency)
    return _changes(entry, split, absent, present)


def _changes(entry: Entry, split: int, absent: int = 1, present: int = 5) -> pd.DataFrame:
    labels, sides = entry.inventory.labels, _sides(entry, split)
    totals = [int(side.sum()) for side in sides]
    rows = []
    for column, sense in enumerate(entry.inventory.senses):
        before, after = (int((labels[side] == column).sum()) for side in sides)
        status = "kept" if min(before, after) > absent else "rare"
        if before <= absent and after >= present and _is_scarce(before, after, *totals):
            status = "gained"
        if after <= absent and before >= present and _is_scarce(after, before, *totals[::-1]):
            status = "lost"
        first, last = attestations(entry, column) or (None, None)
        rows.append(
            {"sense": sense.id, "name": sense.name, "status": status}
            | {"before": before, "after": after}
            | {"share_before": before / (totals[0] or math.nan)}
            | {"share_after": after / (totals[1] or math.nan)}
            | _cited("first", first)
            | _cited("last", last)
        )
    frame = pd.DataFrame(rows).astype({"first_year": "Int64", "last_year": "Int64"})
    frame.attrs["split"] = split
    return frame


def _is_scarce(here: int, there: int, total_here: int, total_there: int) -> bool:
    from scipy.stats import hypergeom

    return hypergeom.cdf(here, total_here + total_there, here + there, total_here) < SIGNIFICANCE


def attestations(entry: Entry, column: int) -> tuple[Instance, Instance] | None:
    """A sense's earliest and latest instance; within a year, the surest."""
    weights = entry.inventory.memberships[:, column]
    rows = np.flatnonzero(entry.inventory.labels == column)
    uses = [entry.instances[row] for row in rows[np.argsort(-weights[rows], kind="stable")]]
    dated = [(year, use) for use in uses if (year := use.document.year) is not None]
    if not dated:
        return None
    return min(dated, key=lambda pair: pair[0])[1], max(dated, key=lambda pair: pair[0])[1]


def _cited(which: str, use: Instance | None) -> dict[str, Any]:
    values = (use.document.year, use.document.name, use.text) if use else (None,) * 3
    return dict(zip([f"{which}_year", f"{which}_source", f"{which}_text"], values, strict=True))


def change_score(entry: Entry, split: int | None = None) -> float:
    """The Jensen-Shannon distance of the mean memberships before `split` and from it on.

    It is 0 for equal shares, 1 for no sense in common, and NaN if a side has too few instances.
    """
    return _distance(entry, _split([entry], split))


def _distance(entry: Entry, split: int) -> float:
    sides = _sides(entry, split)
    if min(side.sum() for side in sides) < MIN_SIDE:
        return math.nan
    means = np.array([entry.inventory.memberships[side].mean(axis=0) for side in sides])
    return math.sqrt(np.clip(rel_entr(means, means.mean(axis=0)).sum() / 2 / math.log(2), 0, 1))


def ranking(entries: Iterable[Entry], split: int | None = None) -> pd.DataFrame:
    """Lemmas by falling change score, around one split year that they all share."""
    entries = list(entries)
    split = _split(entries, split)
    rows = []
    for entry in entries:
        senses = _changes(entry, split)
        rows.append(
            {"lemma": str(entry.lemma), "change": _distance(entry, split), "split": split}
            | {side: int(senses[side].sum()) for side in ("before", "after")}
            | {
                status: list(senses["name"][senses.status == status])
                for status in ("gained", "lost")
            }
        )
    frame = pd.DataFrame(rows)
    return frame.sort_values(["change", "lemma"], ascending=[False, True], ignore_index=True)


def _years(entries: Sequence[Entry]) -> np.ndarray:
    dates = (use.document.year for entry in entries for use in entry.instances)
    if not (years := [year for year in dates if year is not None]):
        raise NotFoundError(
            f"No instance{f' of {entries[0].lemma}' if len(entries) == 1 else ''} has a date; "
            "put the year in each file's name or in a `date` column, or group by another field."
        )
    return np.array(years)


def _split(entries: Sequence[Entry], chosen: int | None) -> int:
    """The chosen year, or the middle of the span that holds the central 90% of the dates."""
    years = _years(entries)
    if chosen is None:
        first, last = np.quantile(years, [0.05, 0.95], method="nearest")
        first, last = (first, last) if first < last else (years.min(), years.max())
        return int(first + last + 1) // 2
    if not years.min() < chosen <= years.max():
        raise UsageError(
            f"The instances date from {years.min()} to {years.max()}, all on one side of {chosen}; "
            "split at a year in between."
        )
    return chosen


def _sides(entry: Entry, split: int) -> tuple[np.ndarray, np.ndarray]:
    years = np.array([use.document.year for use in entry.instances], float)  # None becomes NaN
    return years < split, years >= split


def _note_missing(entry: Entry, values: Sequence[Value | None], what: str) -> None:
    if missing := values.count(None):
        log.info(
            "%d of the %d instances of %s have no %s and are left out.",
            *(missing, len(values), entry.lemma, what),
        )
