"""A system's scores beside the baselines': overall, by part of speech and by lemma."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from wsigraph.core.instance import PARTS_OF_SPEECH
from wsigraph.core.progress import log
from wsigraph.evaluation.baselines import MOST_FREQUENT, blind_baselines, most_frequent
from wsigraph.evaluation.keys import Key
from wsigraph.evaluation.scores import FAMILIES, Scores, tally, total


@dataclass(frozen=True)
class Results:
    """The first system's key, and tables with a row for each gold key, `extras` rule and system.

    The first row of `overall` is the first system's main result, and `measures` names the
    columns that the data set is known by. `leaves` is a key with each instance's subsense, or its
    sense if it has none.
    """

    key: Key = field(repr=False)
    leaves: Key = field(repr=False)
    overall: pd.DataFrame
    by_pos: pd.DataFrame = field(repr=False)
    by_lemma: pd.DataFrame = field(repr=False)
    measures: tuple[str, ...]

    @property
    def headline(self) -> Scores:
        return {measure: float(self.overall[measure].iloc[0]) for measure in self.measures}

    def _repr_html_(self) -> str:
        return self.overall.to_html(index=False, float_format="{:.3f}".format)


def compare(
    golds: Mapping[str, Key],
    systems: Mapping[str, Key],
    measures: tuple[str, ...] = (),
    *,
    families: Collection[str] = FAMILIES,
    remap: bool = True,
    seed: int = 0,
    leaves: Key | None = None,
) -> Results:
    """Score named systems and the baselines against named gold keys.

    The baselines label the instances that the first system does, so `keep` treats them alike.
    `leaves` are the first system's, if it has subsenses.
    """
    main, key = next(iter(systems.items()))
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for gold_name, gold in golds.items():
        ids = {lemma: list(gold[lemma] | key.get(lemma, {})) for lemma in gold}
        rivals = {**systems, **blind_baselines(ids, seed), MOST_FREQUENT: most_frequent(gold, ids)}
        differ = "fuzzy" in families and any(len(ids[lemma]) > len(gold[lemma]) for lemma in gold)
        for name, system in rivals.items():
            mapped = remap if name in systems else name != MOST_FREQUENT
            own = leaves if name == main else None
            views = {"restrict": tally(gold, system, remap=mapped, families=families, leaves=own)}
            if differ:
                kept = tally(gold, system, keep=True, families=["fuzzy"], leaves=own)
                views["keep"] = {lemma: views["restrict"][lemma] | kept[lemma] for lemma in gold}
            if name == main:
                _warn_of_undefined(views["restrict"])
            for extras, tallies in views.items():
                labels = {"gold": gold_name, "extras": extras, "system": name}
                for table, row in _totals(tallies):
                    tables[table].append(labels | row)
    frames = {name: pd.DataFrame(rows) for name, rows in tables.items()}
    return Results(key, leaves or key, **frames, measures=measures)


def _totals(tallies: Mapping[str, Scores]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "overall", total(tallies.values())
    by_pos = defaultdict(list)
    for lemma, row in tallies.items():
        letter = lemma.rpartition(".")[2].replace("a", "j")
        by_pos[PARTS_OF_SPEECH.get(letter, "any")].append(row)
        yield "by_lemma", {"lemma": lemma} | total([row])
    for pos, rows in by_pos.items():
        yield "by_pos", {"pos": pos} | total(rows)


def _warn_of_undefined(tallies: Mapping[str, Scores]) -> None:
    if lemmas := [lemma for lemma, row in tallies.items() if row.get("fnmi_undefined")]:
        log.warning(
            "Fuzzy NMI is 0 / 0 where both keys give one sense, and counts as 0: %d lemma(s), "
            "such as %s.",
            len(lemmas),
            lemmas[0],
        )
