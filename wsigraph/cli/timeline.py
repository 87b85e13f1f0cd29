"""Printing how senses change."""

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
    fields = ["sense", "name", "status", "before", "after", "first_year", "first_source"]
    console().print()
    title = "Before and after {split}: change score {change:.2f}".format(**changes.attrs)
    print_table(records(changes[fields]), title)
