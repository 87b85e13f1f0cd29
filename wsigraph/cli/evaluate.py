"""The commands `evaluate` and `score`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wsigraph.cli.options import (
    CLUSTERING,
    LOADING,
    READING,
    TUNING,
    DictionaryFile,
    Json,
    choices,
    with_options,
)
from wsigraph.cli.output import console, print_json, print_table
from wsigraph.core.errors import UsageError
from wsigraph.core.settings import Choices
from wsigraph.export.cells import records
from wsigraph.loaders.reading.options import ReadOptions

if TYPE_CHECKING:
    from wsigraph.evaluation.results import Results

GRADED = {
    "fuzzy_geometric": "sqrt(FNMI x FBC)",
    "fnmi": "FNMI",
    "fbc": "FBC",
    "fuzzy_harmonic": "HM",
    "jaccard": "Jaccard",
    "tau": "tau",
    "wndcg": "WNDCG",
}
HARD = {
    "vf_geometric": "sqrt(V x F)",
    "v_measure": "V",
    "paired_f": "paired F",
    "ari": "ARI",
    "bcubed": "B-Cubed F",
}
NAMED = {"accuracy": "accuracy", "mean_recall": "mean recall"}
TITLES = GRADED | HARD | NAMED
FOUND = {"found": "senses found", "rare_found": "rare senses found"}
LEAVES = {
    "leaves": "leaves",
    "leaves_of_one_sense": "if one gold sense",
    "leaves_of_several": "if several",
}
EXTRAS = {
    "restrict": "restrict: only the gold key's instances count",
    "keep": "keep: instances outside the gold key lower FNMI and FBC, as in published tables",
}


@with_options(chosen=choices(LOADING, CLUSTERING, TUNING), reading=READING)
def evaluate(
    data: Annotated[Path, typer.Argument(help="A SemEval folder, or a table with gold senses.")],
    lemmas: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    background: Annotated[Path | None, typer.Option(help="Unlabelled text to learn from.")] = None,
    dictionary: DictionaryFile = None,
    key: Annotated[Path | None, typer.Option(help="Write the senses as a SemEval key.")] = None,
    subsenses: Annotated[
        bool, typer.Option("--subsenses", help="In the key, give an instance's subsense, if any.")
    ] = False,
    json: Json = False,
    *,
    chosen: Choices,
    reading: ReadOptions,
) -> None:
    """Induce senses on labelled data, with no database, and score them beside the baselines."""
    from wsigraph.evaluation import keys
    from wsigraph.operations.evaluate import EvaluateRequest, evaluate

    if subsenses and not key:
        raise UsageError("--subsenses says what --key writes; add --key FILE.")
    if key and (key.is_dir() or not key.parent.is_dir()):  # found out now, not after the run
        raise UsageError(f"Cannot write {key}; give --key a file name in a folder that exists.")
    if key and key.resolve() in {data.resolve(), *data.resolve().rglob("all*.key")}:
        raise UsageError(f"{key} holds gold senses; give --key another name.")
    request = EvaluateRequest(
        data=data,
        background=background,
        lemmas=lemmas,
        choices=chosen,
        reading=reading,
        dictionary=dictionary,
    )
    results = evaluate(request)
    if key:
        keys.write_key(results.leaves if subsenses else results.key, key)
    _show(results, json)


def score(
    gold: Annotated[Path, typer.Argument(help="The key with the right senses.")],
    system: Annotated[Path, typer.Argument(help="The key to score.")],
    remap: Annotated[
        bool, typer.Option(help="Map the system's senses to gold ones for Jaccard, tau and WNDCG.")
    ] = True,
    json: Json = False,
) -> None:
    """Score a SemEval key file against a gold one, by the official measures."""
    from wsigraph.evaluation.keys import read_key
    from wsigraph.evaluation.results import compare

    golds, systems = {gold.name: read_key(gold)}, {"system": read_key(system)}
    _show(compare(golds, systems, ("fuzzy_geometric", "vf_geometric"), remap=remap), json)


def _show(results: "Results", as_json: bool) -> None:
    """The details come first, so that the main result is what stays on the screen."""
    if as_json:
        tables = {
            name: records(getattr(results, name)) for name in ("overall", "by_pos", "by_lemma")
        }
        print_json({"headline": results.headline} | tables)
        return
    gold, extras, system = results.overall.loc[0, ["gold", "extras", "system"]]
    measures = " / ".join(TITLES[measure] for measure in results.measures)
    main = "gold == @gold and extras == @extras"
    where = _view(results, gold, extras)
    by_lemma = _lemma_rows(results.by_lemma.query(main), results)
    print_table(by_lemma, f"By lemma: {measures} ({where})")
    by_pos = results.by_pos.query(main).sort_values("pos", kind="stable")
    _print_scores(by_pos, ["pos", "system"], f"By part of speech ({where})")
    _print_found(results.overall.query(main), f"Gold senses among the leaves (gold key: {gold})")
    for view, rows in results.overall.groupby(["gold", "extras"], sort=False):
        size = "{:,} lemmas, {:,} instances".format(*rows[["lemmas", "instances"]].iloc[0])
        _print_scores(rows, ["system"], f"Overall: {size} ({_view(results, *view)})")
    figures = (
        f"{TITLES[name]} = {_figure(name, value)}" for name, value in results.headline.items()
    )
    console().print(f"\n{system}: {', '.join(figures)}", style="bold")


def _view(results: "Results", gold: str, extras: str) -> str:
    rules = results.overall.query("gold == @gold").extras.nunique()
    if "fnmi" not in results.overall:
        return f"gold key: {gold}"
    return f"gold key: {gold}; {EXTRAS[extras] if rules > 1 else 'keep and restrict agree'}"


def _print_scores(frame: Any, labels: list[str], title: str) -> None:
    """Each family of measures gets a table, to fit a terminal."""
    for measures in (group for group in (GRADED, HARD, NAMED) if group.keys() <= set(frame)):
        rows = [
            {label: row[label] for label in labels}
            | {heading: _figure(name, row[name]) for name, heading in measures.items()}
            | {"senses": f"{row['senses']:5.1f}"}
            for row in records(frame)
        ]
        console().print()
        print_table(rows, title)
        title = ""


def _print_found(frame: Any, title: str) -> None:
    """A dash stands where the set has no such sense or lemma."""

    def cell(value: float | None, factor: int) -> str:
        return "-" if value is None else f"{factor * value:4.1f}"

    rows = [
        {"system": row["system"]}
        | {heading: cell(row[name], 100) for name, heading in FOUND.items()}
        | {heading: cell(row[name], 1) for name, heading in LEAVES.items()}
        for row in records(frame)
    ]
    console().print()
    print_table(rows, title)


def _lemma_rows(frame: Any, results: "Results") -> list[dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for row in records(frame):
        own = {"lemma": row["lemma"], "instances": row["instances"], "senses": int(row["senses"])}
        own["leaves"] = int(row["leaves"])
        figures = " / ".join(_figure(measure, row[measure]) for measure in results.measures)
        rows.setdefault(row["lemma"], own)[row["system"]] = figures
    return list(rows.values())


def _figure(measure: str, value: float) -> str:
    """Percent, as in the literature, where ARI alone is given as a fraction."""
    return f"{value:z.3f}" if measure == "ari" else f"{100 * value:4.1f}"
