"""Scoring a system's key against a gold key, by lemma and overall. Scores are fractions of 1."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from statistics import fmean
from typing import Any

from wsigraph.core.errors import InputError
from wsigraph.evaluation.found import found_tally, found_total
from wsigraph.evaluation.fuzzy import fuzzy_bcubed, fuzzy_nmi
from wsigraph.evaluation.hard import hard_measures, harmonic
from wsigraph.evaluation.keys import Key, Labelling
from wsigraph.evaluation.supervised import jaccard, remapped, tau, wndcg

FAMILIES = ("fuzzy", "supervised", "hard")

Scores = dict[str, float]


def score(gold: Key, system: Key, **options: Any) -> Scores:
    """The overall scores, with the options of `tally`."""
    return total(tally(gold, system, **options).values())


def tally(
    gold: Key,
    system: Key,
    *,
    keep: bool = False,
    remap: bool = True,
    families: Collection[str] = FAMILIES,
    leaves: Key | None = None,
) -> dict[str, Scores]:
    """For each gold lemma, the figures that `total` combines.

    `keep` lets instances that only the system labels lower the fuzzy measures, as in the published
    tables of SemEval-2013. Without `remap` the system must use the gold key's sense names.
    `leaves` are the system's, if it has subsenses.
    """
    if not any(labels.keys() & system.get(lemma, {}).keys() for lemma, labels in gold.items()):
        lemma, labels = next(iter(gold.items()))
        raise InputError(
            "The two keys have no instance in common; the system's lines must begin "
            f"like the gold key's, as in `{lemma} {next(iter(labels))}`."
        )
    tallies, first = {}, 0
    for lemma, truth in gold.items():
        given = system.get(lemma, {})
        senses = {next(iter(given[id])) for id in truth if id in given}
        tallies[lemma] = row = {"instances": float(len(truth)), "senses": len(senses)}
        row |= found_tally(truth, (leaves or system).get(lemma, {}))
        if "fuzzy" in families:
            row |= _fuzzy(truth, given, keep)
        if "supervised" in families:
            row |= _supervised(truth, remapped(truth, given, first) if remap else given)
        if "hard" in families:
            row |= hard_measures(truth, given)
        if "named" in families:
            row |= _named(truth, given)
        first += len(truth)
    return tallies


def _named(gold: Labelling, system: Labelling) -> Scores:
    """For a system that uses the gold key's names. Only each instance's first label counts."""
    hits = defaultdict(list)
    for id, labels in gold.items():
        hits[next(iter(labels))].append(next(iter(system.get(id, {})), None) in labels)
    right = sum(map(sum, hits.values()))
    return {"right": right, "mean_recall": fmean(map(fmean, hits.values()))}


def _fuzzy(gold: Labelling, system: Labelling, keep: bool) -> Scores:
    ids = gold | system if keep else gold
    rows = [gold.get(id, {}) for id in ids], [system.get(id, {}) for id in ids]
    precision, recall = fuzzy_bcubed(*rows)
    information = fuzzy_nmi(*rows)
    return {
        "fnmi": information or 0.0,
        "fnmi_undefined": information is None,
        "fbc_precision": precision,
        "fbc_recall": recall,
    }


def _supervised(gold: Labelling, answers: Labelling) -> Scores:
    senses = len({sense for key in (gold, answers) for labels in key.values() for sense in labels})
    pairs = [(gold[id], answers[id]) for id in gold if id in answers]
    return {
        "answered": len(pairs),
        "jaccard": sum(jaccard(*pair) for pair in pairs),
        "tau": sum(tau(*pair, senses) for pair in pairs),
        "wndcg": sum(wndcg(*pair) for pair in pairs),
    }


def total(tallies: Iterable[Scores]) -> Scores:
    """Combine any lemmas' tallies, each measure in its official way."""
    rows = list(tallies)
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    instances = int(sum(columns["instances"]))
    scores = {"lemmas": len(rows), "instances": instances, "senses": fmean(columns["senses"])}
    scores |= found_total(rows)
    if "fnmi" in columns:
        fnmi, precision, recall = (
            fmean(columns[n]) for n in ("fnmi", "fbc_precision", "fbc_recall")
        )
        fbc = harmonic(precision, recall)
        scores |= {"fnmi": fnmi, "fbc": fbc, "fbc_precision": precision, "fbc_recall": recall}
        scores |= {"fuzzy_geometric": math.sqrt(fnmi * fbc), "fuzzy_harmonic": harmonic(fnmi, fbc)}
    if "answered" in columns:
        for name in "jaccard", "tau", "wndcg":
            points = sum(columns[name])
            precision, recall = points / max(sum(columns["answered"]), 1), points / instances
            scores[name] = harmonic(precision, recall)
            scores |= {f"{name}_precision": precision, f"{name}_recall": recall}
    if "right" in columns:
        accuracy = sum(columns["right"]) / instances
        scores |= {"accuracy": accuracy, "mean_recall": fmean(columns["mean_recall"])}
    if "v_measure" in columns:
        v, f = (fmean(columns[name], columns["instances"]) for name in ("v_measure", "paired_f"))
        scores |= {"v_measure": v, "paired_f": f, "vf_geometric": math.sqrt(v * f)}
        scores |= {name: fmean(columns[name]) for name in ("ari", "bcubed")}
    return scores
