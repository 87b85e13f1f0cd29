"""Printing how senses change."""

import math
from typing import Any

from wsigraph.cli.output import console, print_table
from wsigraph.export.cells import records


def print_shares(shares: Any, by: str) -> None:
    rows: dict[Any, dict[str, Any]] = {}
    for each in records(shares):
        span = dict.fromkeys([each["period"], each.get("until", each["period"])])
        heading = {by: " to ".join(map(str, span)), "instances": each["total"]}
        row = rows.setdefault(each["period"], heading)
        row[each["sense"]] = "{share:4.0%} ({low:.0%}–{high:.0%})".format(**each)
    print_table(list(rows.values()), "Shares, with 95% intervals")


def print_changes(changes: Any) -> None:
    """A row for each sense, followed by its subsenses."""
    fields = ["sense", "name", "status", "before", "after", "first_year", "first_source", "kind"]
    every = [each for sense in records(changes) for each in (sense, *sense["subsenses"])]
    split, score = changes.attrs["split"], changes.attrs["change"]
    figure = "too few instances for a score" if math.isnan(score) else f"change score {score:.2f}"
    console().print()
    print_table(
        [{name: row[name] for name in fields} for row in every],
        f"Before and after {split}: {figure}",
    )
