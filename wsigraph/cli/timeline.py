"""The command that shows how senses change."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wsigraph.cli.inventory import quoted
from wsigraph.cli.options import SCHEDULER, SERVER, Json, Lemmas, Name, select, with_options
from wsigraph.cli.output import Row, console, print_csv, print_json, print_table
from wsigraph.core.errors import UsageError
from wsigraph.export.cells import records

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection

By = Annotated[str, typer.Option(help="year, or any metadata field.")]
Split = Annotated[int | None, typer.Option(help="The year that begins 'after'.")]
Between = Annotated[
    tuple[str, str] | None,
    typer.Option(help="Two values of the field, or two spans such as 1800-1850 1950-2000."),
]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]

SIDE = 60  # characters of an attestation on each side of the target
CITED = ("year", "source", "text", "start", "end", "confidence")
RESTING_ON = {"corpus": "from every use", "sample": "estimated from the sample"}


@with_options(scheduler=SCHEDULER, connection=SERVER)
def timeline(
    lemma: Lemmas = None,
    by: By = "year",
    period: Annotated[int | None, typer.Option(min=1, help="Years a period.")] = None,
    split: Split = None,
    between: Between = None,
    absent: Annotated[int, typer.Option(min=0, help="Most uses of an absent sense.")] = 1,
    present: Annotated[int, typer.Option(min=1, help="Fewest uses of a present sense.")] = 5,
    subsenses: Annotated[bool, typer.Option("--subsenses", help="Give their shares too.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Label every use in the corpus.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="Do not read the corpus.")] = False,
    name: Name = None,
    csv: Csv = False,
    json: Json = False,
    *,
    scheduler: str | None,
    connection: "Connection",
) -> None:
    """Show a lemma's senses over time; with several lemmas or none, rank them by change."""
    from wsigraph.operations import follow
    from wsigraph.senses.change import Comparison

    require_one_form(csv, json)
    selection, effort = select(lemma, name), follow.Effort(exact, quick, scheduler)
    comparison = Comparison(split, absent, present, by, between)
    if not lemma or len(lemma) > 1:
        ranked = records(
            follow.rank(connection, follow.ChangeRequest(selection, comparison, effort))
        )
        if csv:
            print_csv(ranked)
        else:
            print_table(ranked, as_json=json)
        return
    request = follow.SharesRequest(selection, by, period, subsenses, effort)
    if csv:
        print_csv(records(follow.shares(connection, request)))
        return
    shares, changes = follow.follow(connection, request, comparison)
    if json:
        change = {} if changes is None else changes.attrs | {"senses": records(changes)}
        print_json({"lemma": lemma[0], "by": by, "shares": records(shares)} | change)
        return
    _print_shares(records(shares), by)
    if changes is not None:
        every = [each for sense in records(changes) for each in (sense, *sense["subsenses"])]
        _print_changes(every, changes.attrs)
        _print_first_uses(every if subsenses else records(changes))


def require_one_form(csv: bool, json: bool) -> None:
    """Refuse a call for both CSV and JSON."""
    if csv and json:
        raise UsageError("Give --csv or --json, not both.")


def _print_shares(shares: list[dict[str, Any]], by: str) -> None:
    percentages: dict[Any, dict[str, Any]] = {}
    rates: dict[Any, dict[str, Any]] = {}
    for each in shares:
        period, sense = each["period"], each["sense"]
        heading = {by: " to ".join(map(str, dict.fromkeys([period, each.get("until", period)])))}
        row = percentages.setdefault(period, heading | {"instances": each["total"]})
        row[sense] = "{share:4.0%} ({low:.0%}–{high:.0%})".format(**each)
        if each["per_million"] is not None:
            row = rates.setdefault(period, heading | {"words": each["words"], "uses": each["uses"]})
            ends = (_rounded(each[f"per_million{end}"]) for end in ("", "_low", "_high"))
            row[sense] = "{} ({}–{})".format(*ends)
    basis = RESTING_ON[shares[0]["basis"]] if shares else ""
    print_table(list(percentages.values()), f"Shares {basis}, with 95% intervals")
    if rates:
        console().print()
        print_table(list(rates.values()), "Per million words: those shares of the corpus's uses")


def _print_changes(senses: Sequence[Row], about: Row) -> None:
    fields = ["sense", "name", "status", "before", "after", "first_year", "last_year"]
    rows = [
        {name: sense[name] for name in fields}
        | {"dates of": _dates_of(sense), "kind": sense["kind"]}
        for sense in senses
    ]
    score = about["change"]
    figure = "too few instances for a score" if math.isnan(score) else f"change score {score:.2f}"
    console().print()
    print_table(rows, f"{sides_title(about)}: {figure}")


def sides_title(about: Row) -> str:
    """What is compared, given a `split` or what it is `between`."""
    if about.get("split") is not None:
        return f"Before and after {about['split']}"
    return "From {} (before) to {} (after)".format(*about["between"])


def _dates_of(sense: Row) -> str | None:
    first, last = sense["first_basis"], sense["last_basis"]
    return first if first == last else f"{first}, {last}"


def _print_first_uses(senses: Sequence[Row]) -> None:
    """The use that is cited, among the doubtful ones before it and the next two."""
    rows = []
    for sense in (each for each in senses if each["first_year"] is not None):
        others = sense["first_candidates"]
        cited = {name: sense[f"first_{name}"] for name in CITED}
        doubtful, later = ([use for use in others if use["sure"] == sure] for sure in (False, True))
        for note, uses in ("doubtful", doubtful[:1]), ("first", [cited]), ("next", later[:2]):
            rows += [{"sense": sense["sense"], "use": note} | _quoted(use) for use in uses]
    if rows:
        console().print()
        print_table(rows, "First attestations")


def _quoted(use: Row) -> dict[str, Any]:
    text = quoted(use["text"], use["start"], use["end"], SIDE).plain
    confidence = f"{use['confidence']:.2f}"
    return {"year": use["year"], "confidence": confidence, "source": use["source"], "text": text}


def _rounded(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
