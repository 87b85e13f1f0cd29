"""How a lemma's senses vary over time, or over any field of its documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from wsigraph.core.census import ENDS, Census, End, Record
from wsigraph.core.counts import YEAR
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Instance, Value
from wsigraph.core.inventory import Inventory
from wsigraph.core.periods import MOST_PERIODS, narrowest
from wsigraph.core.progress import log
from wsigraph.senses import change
from wsigraph.senses.attesting import Witness, sure_instances
from wsigraph.senses.change import Comparison
from wsigraph.senses.frequencies import Grouping, frequencies, is_sample
from wsigraph.senses.sides import Sides

PERIOD_SIZE = 15  # the instances that a period should have on average
SIDE_NAMES = ("before", "after")
CITED = ("year", "source", "text", "start", "end", "confidence")

Row = dict[str, Any]
Records = dict[End, dict[str, Record]]


def shares(
    entry: Entry,
    by: str = YEAR,
    period: int | None = None,
    census: Census | None = None,
    subsenses: bool = False,
) -> pd.DataFrame:
    """Each sense's share and frequency per million in each period or value, with 95% intervals.

    A calendar period runs from the year `period` to the year `until`, both included.
    """
    if by != YEAR and period is not None:
        raise UsageError(f"A period is a number of years; leave it out to group by {by}.")
    values = field_values(entry, by)
    if by != YEAR:
        return frequencies(entry, Grouping(by, values), census, subsenses)
    _, width = periods(entry, period)
    grouping = Grouping(by, values, lambda year: int(year) // width * width)
    frame = frequencies(entry, grouping, census, subsenses)
    frame.insert(1, "until", frame["period"] + width - 1)
    return frame


def periods(entry: Entry, width: int | None = None) -> tuple[list[Value | None], int]:
    """The first year of each instance's period, which is a multiple of the width; and the width."""
    dates = [use.document.year for use in entry.instances]
    years = list(_sizes(dates, YEAR, entry.lemma).elements())
    if width is None:
        width = narrowest(np.array(years), min(max(len(years) // PERIOD_SIZE, 4), MOST_PERIODS))
    elif not 1 <= width <= 10_000:
        raise UsageError(f"A period of {width} years is impossible; give 1 to 10000.")
    return [None if year is None else year // width * width for year in dates], width


def field_names(entry: Entry) -> list[str]:
    return sorted({name for use in entry.instances for name in use.document.metadata})


def field_values(entry: Entry, name: str) -> list[Value | None]:
    """Each instance's year, its value of a metadata field, or for `source` its document's name."""
    if name == YEAR:
        return [use.document.year for use in entry.instances]
    names = field_names(entry)
    name = f"meta_{name}" if f"meta_{name}" in names else name
    if name in names:
        values = (use.document.metadata.get(name) for use in entry.instances)
        return [None if value == "" else value for value in values]
    if name == "source":
        return [use.document.name for use in entry.instances]
    known = ", ".join(dict.fromkeys([YEAR, "source", *names]))
    raise NotFoundError(
        f"No document of {entry.lemma} has the field {name!r}; choose from {known}."
    )


def tabulate(entry: Entry, values: Sequence[Value | None]) -> pd.DataFrame:
    """The senses' shares among the instances that have each of these values."""
    return frequencies(entry, Grouping("", values))


def changes(
    entry: Entry, comparison: Comparison = Comparison(), census: Census | None = None
) -> pd.DataFrame:
    """Each sense on the two sides, with its first and last attestation.

    `subsenses` has such rows for its subsenses. The frame's `attrs` hold the `split`, or what the
    comparison is `between`, and the lemma's `change` score.
    """
    values = field_values(entry, comparison.by)
    sides = comparison.sides(_sizes(values, comparison.by, entry.lemma))
    records = census.records if census else _own_records(entry)
    rows, leaves = (
        _change_rows(entry, comparison, sides, census, records, each) for each in (False, True)
    )
    leaf = {row["sense"]: row for row in leaves}
    for row, sense in zip(rows, entry.inventory.senses, strict=True):
        row["subsenses"] = [leaf[subsense.id] for subsense in sense.subsenses]
    frame = pd.DataFrame(rows).astype({"first_year": "Int64", "last_year": "Int64"})
    included = entry.included()
    profile = change.Profile.of(included, field_values(included, sides.by))
    frame.attrs = _described(sides) | {"change": change.score(profile, sides)}
    return frame


def _own_records(entry: Entry) -> Records:
    records = {end: Witness(entry, end).records(None) for end in ENDS}
    if not is_sample(entry):
        return records
    return {
        end: {id: Record(record.uses, "sample") for id, record in own.items()}
        for end, own in records.items()
    }


def _change_rows(
    entry: Entry,
    comparison: Comparison,
    sides: Sides,
    census: Census | None,
    records: Records,
    leaves: bool,
) -> list[Row]:
    inventory = entry.inventory.leaves() if leaves else entry.inventory
    senses = inventory.senses
    values = field_values(entry, sides.by)
    grouping = Grouping(sides.by, values, sides.name)
    table = frequencies(entry, grouping, census, leaves).set_index(["period", "sense"])
    table = table.reindex(pd.MultiIndex.from_product([sides.between, [each.id for each in senses]]))
    counts, share, rate = (
        table[column].to_numpy(float).reshape(2, -1) for column in ("count", "share", "per_million")
    )
    counts = np.nan_to_num(counts).astype(int)
    attested = np.array([_attested(records, sense.id, sides) for sense in senses]).T
    doubtful = change.by_side(inventory, sides.of(values), ~sure_instances(entry.inventory))
    status = change.statuses(counts, np.maximum(counts - doubtful, attested), comparison)

    def both(prefix: str, figures: np.ndarray) -> Row:
        return dict(zip([prefix + side for side in SIDE_NAMES], figures.tolist(), strict=True))

    return [
        {"sense": sense.id, "name": sense.name, "status": str(status[at])}
        | both("", counts[:, at])
        | both("share_", share[:, at])
        | both("per_million_", rate[:, at])
        | _cited("first", records["first"][sense.id])
        | _cited("last", records["last"][sense.id])
        | {"kind": sense.kind}
        for at, sense in enumerate(senses)
    ]


def _attested(records: Records, id: str, sides: Sides) -> list[int]:
    """How many of a sense's first and last sure uses lie on each side."""
    uses = {use for end in ENDS for use in records[end][id].uses if use.sure}
    on_side = sides.of([use.year for use in uses] if sides.by == YEAR else [])
    return [int((on_side == side).sum()) for side in (0, 1)]


def _cited(end: End, record: Record) -> Row:
    cited = record.cited
    row = {name: cited and getattr(cited, name) for name in CITED}
    others = [msgspec.structs.asdict(use) for use in record.uses if use is not cited]
    row |= {"basis": cited and record.basis, "candidates": others}
    return {f"{end}_{name}": value for name, value in row.items()}


def attestations(entry: Entry, inside: np.ndarray) -> tuple[Instance, Instance] | None:
    """The earliest and latest sure instance in a mask; within a year, the surest."""
    weights = entry.inventory.memberships.max(axis=1)
    rows = np.flatnonzero(inside & sure_instances(entry.inventory))
    uses = [entry.instances[row] for row in rows[np.argsort(-weights[rows], kind="stable")]]
    dated = [(year, use) for use in uses if (year := use.document.year) is not None]
    if not dated:
        return None
    return min(dated, key=lambda pair: pair[0])[1], max(dated, key=lambda pair: pair[0])[1]


def ranking(entries: Iterable[Entry], comparison: Comparison = Comparison()) -> pd.DataFrame:
    """Lemmas by falling change score, between two sides that they all share."""
    # Texts and hypergraphs are let go, so that thousands of entries can stream through.
    kept = []
    for entry in entries:
        values = _any_values(entry, comparison.by)
        kept.append((entry.lemma, values, change.Profile.of(entry, values), entry.inventory))
    every = [value for _, values, *_ in kept for value in values]
    owner = kept[0][0] if len(kept) == 1 else "these lemmas"
    sides = comparison.sides(_sizes(every, comparison.by, owner))
    rows = []
    for lemma, values, profile, inventory in kept:
        row = {"lemma": str(lemma), "change": change.score(profile, sides), **_described(sides)}
        rows.append(row | _events(inventory, sides.of(values), comparison))
    frame = pd.DataFrame(rows)
    return frame.sort_values(["change", "lemma"], ascending=[False, True], ignore_index=True)


def _events(inventory: Inventory, on_side: np.ndarray, comparison: Comparison) -> Row:
    counts = change.by_side(inventory, on_side, True)
    status = change.sample_statuses(inventory, on_side, comparison)
    row: Row = dict(zip(SIDE_NAMES, counts.sum(axis=1), strict=True))
    for event in "gained", "lost":
        row[event] = [sense.name for sense in compress(inventory.senses, status == event)]
    return row


def _described(sides: Sides) -> Row:
    return {"split": sides.split} if sides.split is not None else {"between": list(sides.between)}


def _any_values(entry: Entry, by: str) -> list[Value | None]:
    """A lemma that lacks the field does not stop a ranking of others."""
    try:
        return field_values(entry, by)
    except NotFoundError:
        return [None] * len(entry.instances)


def _sizes(values: Sequence[Value | None], by: str, owner: object) -> Counter[Value]:
    if sizes := Counter(value for value in values if value is not None):
        return sizes
    if by != YEAR:
        raise NotFoundError(f"No document of {owner} has the field {by!r}; choose another.")
    raise NotFoundError(
        f"No instance of {owner} has a date; put the year in each file's name "
        "or in a `date` column, or group by another field."
    )


def note_missing(entry: Entry, by: str) -> None:
    """Say how many instances have no date, or no value of the field."""
    if missing := field_values(entry, by).count(None):
        log.info(
            "%d of the %d instances of %s have no %s and are left out.",
            *(missing, len(entry.instances), entry.lemma, "date" if by == YEAR else by),
        )
