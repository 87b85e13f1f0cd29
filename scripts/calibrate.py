"""Learn the chances behind new senses and tagging's confidence, and cross-validate them.

    python -m scripts.calibrate coarsewsd.tsv:en:definitions.tsv dwug.tsv:en russe.tsv:ru --write

Each set is a table with gold senses, its language, and any dictionary for it. Every set is also
tried with three of its own uses as each sense's examples. With `--write`, the models learned from
all lemmas replace wsigraph/senses/calibration.json.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression

from wsigraph import senses
from wsigraph.core.cut import Clusters
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.trials import prepare
from wsigraph.loaders.dictionaries.articles import read_articles
from wsigraph.senses.calibration import Calibration, Cues, Logistic
from wsigraph.senses.cluster import cluster
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.tagger import confidence_cues, is_flagged
from wsigraph.senses.teaching.evidence import (
    Witness,
    on_scale,
    trained_width,
    with_points,
    witnesses,
)
from wsigraph.senses.teaching.guiding import LACKING_ABOVE
from wsigraph.senses.teaching.lacking import lacking_cues, leaves_of
from wsigraph.senses.teaching.matching import match
from wsigraph.senses.teaching.neighbourhood import Neighbourhood

FILE = Path(senses.__file__).with_name("calibration.json")
FOLDS = 3
EXAMPLES = 3
LEAST_SENSE = 3  # uses of a sense that is left out
MOST_LEFT_OUT = 3  # senses of a lemma, in turn
LACKING_WEIGHT = 0.5  # of the trials with a sense left out, beside the one with none
ABSENT_WEIGHT = 0.25  # the same for tagging
STORED = 0.75  # of a lemma's uses; the others are tagged
LEAST_STORED = 20
PENALTY = 0.0003
SHARED_CUES = ["cluster's shortfall", "beside rival", "distance to rival", "exemplified", "listed"]
CUES = {
    "lacking_trained": ["fit", "cluster's fit", "shortfall", "size", *SHARED_CUES],
    "lacking_plain": ["fit by examples", "shortfall", "size", *SHARED_CUES],
    "known": ["loneliness", "loneliest"],
    "right": ["vote", "loneliness"],
}


class Lemma(NamedTuple):
    """`listed` has the dictionary's evidence by the id of each sense, if there is a dictionary."""

    set: str
    number: int
    exemplars: Exemplars
    clusters: Clusters
    gold: np.ndarray
    listed: dict[str, Witness]

    def take(self, kept: np.ndarray) -> "Lemma":
        exemplars = replace(self.exemplars, points=self.exemplars.points[kept])
        clusters = self.clusters.take(np.flatnonzero(kept))
        return self._replace(exemplars=exemplars, clusters=clusters, gold=self.gold[kept])


class Trial(NamedTuple):
    """Cues for each leaf or use, how far the answer is yes, and the uses that each stands for."""

    set: str
    number: int
    cues: Cues
    truth: np.ndarray
    sizes: np.ndarray
    weight: float


def read(source: str, **parameters: float) -> Iterator[Lemma]:
    path, language, *dictionary = source.split(":")
    settings = Settings(language=language, parameters=parameters)
    data = read_dataset(path, language)
    wanted = {target.lemma: () for target in data.targets}
    articles = read_articles(dictionary[0], wanted, language) if dictionary else {}
    for number, trial in enumerate(prepare(data.targets, settings)):
        lemma, uses, _ = trial.target
        exemplars = Exemplars.of(Entry(*trial.target, trial.hypergraph, settings))
        gold = np.array([next(iter(data.golds["all"][str(lemma)][use.id])) for use in uses])
        listed = {}
        if (article := articles.get(lemma)) and article.listed:
            found = witnesses(with_points(article, lemma, exemplars), exemplars.points.shape[1])
            listed = dict(zip((each.id for each in article.listed), found, strict=True))
        clusters = cluster(trial.hypergraph, settings)
        yield Lemma(Path(path).stem, number, exemplars, clusters, gold, listed)


def by_examples(lemma: Lemma) -> Lemma:
    """The lemma with a few uses of each sense taken out of it, as its dictionary."""
    random, points = np.random.default_rng(lemma.number), unit_rows(lemma.exemplars.points)
    listed, kept = {}, np.zeros(len(points), bool)
    for sense in np.unique(lemma.gold):
        rows = random.permutation(np.flatnonzero(lemma.gold == sense))
        if len(rows) > EXAMPLES + 1:
            listed[sense] = Witness(points[:0], points[rows[:EXAMPLES]], 1)
            kept[rows[EXAMPLES:]] = True
    return lemma.take(kept)._replace(set=f"{lemma.set} by examples", listed=listed)


def uncut(lemma: Lemma) -> Lemma:
    """The lemma with its leaves in one cluster, as a rare sense often lies within a common one."""
    leaves = leaves_of(lemma.clusters)
    clusters = Clusters(np.ones((len(leaves), 1)), None, leaves)
    return lemma._replace(set=f"{lemma.set}, uncut", clusters=clusters)


def left_out(lemma: Lemma, among: Sequence[str]) -> list[str]:
    large = [each for each in among if (lemma.gold == each).sum() >= LEAST_SENSE]
    shuffled = np.random.default_rng(lemma.number).permutation(large).tolist()
    return shuffled[:MOST_LEFT_OUT] if len(among) > 1 else []


def lacking_trials(lemma: Lemma) -> Iterator[Trial]:
    """The whole dictionary, and then some of its senses left out in turn."""
    points, leaves = lemma.exemplars.points, leaves_of(lemma.clusters)
    around, sizes = Neighbourhood(points), np.bincount(leaves)
    absent = left_out(lemma, list(lemma.listed))
    for out in (None, *absent):
        ids = [each for each in lemma.listed if each != out]
        evidence = [lemma.listed[each] for each in ids]
        matched = match(points, around, evidence, trained_width(lemma.exemplars))
        truth = np.bincount(leaves, ~np.isin(lemma.gold, ids)) / sizes
        cues = lacking_cues(matched, around, lemma.clusters)
        weight = 1 if out is None else LACKING_WEIGHT / len(absent)
        yield Trial(lemma.set, lemma.number, cues, truth, sizes, weight)


def tagging_trials(lemma: Lemma) -> Iterator[tuple[Trial, Trial]]:
    """Whether a new use's sense is stored, and whether its label is right, by gold labels."""
    names, gold = np.unique(lemma.gold, return_inverse=True)
    commonest = names[np.bincount(gold).argmax()]
    absent = [each for each in left_out(lemma, names.tolist()) if each != commonest]
    sampled = np.random.default_rng(lemma.number).random(len(gold)) < STORED
    for out in (None, *absent):
        stored = sampled & (lemma.gold != out)
        if stored.sum() < LEAST_STORED or sampled.all():
            continue
        exemplars = replace(lemma.exemplars, points=lemma.exemplars.points[stored])
        neighbours = exemplars.nearest(lemma.exemplars.points[~sampled])
        weights = neighbours.graded(np.eye(len(names))[gold[stored]])
        usual = exemplars.usual_loneliness
        cues = confidence_cues(weights, neighbours.loneliness, usual)
        known, right = np.isin(gold[~sampled], gold[stored]), weights.argmax(1) == gold[~sampled]
        weight = 1 if out is None else ABSENT_WEIGHT / len(absent)
        head, ones = (lemma.set, lemma.number, cues), np.ones(len(known))
        yield Trial(*head, known * ones, ones, weight), Trial(*head, right * ones, known, weight)


def regress(trials: Sequence[Trial], names: Sequence[str]) -> Logistic:
    """Every set counts alike, and within a set every lemma."""
    totals: dict[str, float] = defaultdict(float)
    for each in trials:
        totals[each.set] += each.weight
    shares = [np.sqrt(each.sizes * 1.0) for each in trials]
    weights = np.concatenate(
        [
            each.weight / totals[each.set] * own / max(own.sum(), 1)
            for each, own in zip(trials, shares, strict=True)
        ]
    )
    cues = np.vstack([np.column_stack([each.cues[name] for name in names]) for each in trials])
    truth, spread = np.concatenate([each.truth for each in trials]), cues.std(axis=0) + 1e-9
    model = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky").fit(
        np.vstack([cues / spread] * 2),
        np.repeat([1, 0], len(truth)),
        np.concatenate([weights * truth, weights * (1 - truth)]) / weights.sum(),
    )
    learned = dict(zip(names, (model.coef_[0] / spread).round(3).tolist(), strict=True))
    return Logistic(learned, round(float(model.intercept_[0]), 3))


def held_out(trials: Sequence[Trial], names: Sequence[str]) -> list[np.ndarray]:
    """Each trial's chances, by a model that has not seen its lemma."""
    models = [
        regress([each for each in trials if each.number % FOLDS != fold], names)
        for fold in range(FOLDS)
    ]
    return [models[each.number % FOLDS](each.cues) for each in trials]


def report_lacking(trials: Sequence[Trial], names: Sequence[str]) -> None:
    found, alarms = defaultdict(list), defaultdict(list)
    for each, chances in zip(trials, held_out(trials, names), strict=True):
        is_new, lacking = chances > LACKING_ABOVE, each.truth * each.sizes
        if each.weight < 1:
            found[each.set].append(lacking[is_new].sum() > lacking.sum() / 2)
        else:
            alarms[each.set] += np.repeat(
                is_new, (each.sizes - lacking).round().astype(int)
            ).tolist()
    for name in found:
        figures = np.mean(found[name]), np.mean(alarms[name])
        print("{}: left-out senses found {:.0%}, listed uses new {:.1%}".format(name, *figures))


def report_tagging(known: Sequence[Trial], right: Sequence[Trial]) -> None:
    chances = zip(held_out(known, CUES["known"]), held_out(right, CUES["right"]), strict=True)
    tables = defaultdict(list)
    for first, second, (is_known, is_right) in zip(known, right, chances, strict=True):
        flagged = is_flagged(first.cues)
        columns = (
            first.truth,
            flagged,
            second.truth,
            is_known * is_right,
            first.sizes * first.weight,
        )
        tables[first.set].append(np.column_stack(columns))
    for name, parts in tables.items():
        is_known, flagged, is_right, confidence, weights = np.vstack(parts).T
        figures = flagged[is_known == 0].mean(), flagged[is_known == 1].mean()
        print(
            "{}: `new` flags {:.0%} of absent senses' uses, {:.1%} of others".format(name, *figures)
        )
        bins = np.digitize(confidence, [0.5, 0.7, 0.9])
        for rows in (bins == each for each in np.unique(bins)):
            means = [
                np.average(each[rows], weights=weights[rows]) for each in (confidence, is_right)
            ]
            share = weights[rows].sum() / weights.sum()
            print("  {:.0%} of uses: confidence {:.2f}, right {:.2f}".format(share, *means))


def study(lemmas: Sequence[Lemma], untrained: Sequence[Lemma]) -> Calibration:
    """Cross-validate each model, and learn it from all lemmas."""
    trials = defaultdict(list)
    for lemma in (*lemmas, *untrained, *map(by_examples, [*lemmas, *untrained])):
        kind = "lacking_trained" if on_scale(lemma.exemplars) else "lacking_plain"
        covered = lemma.take(np.isin(lemma.gold, list(lemma.listed)))
        if len(covered.gold):
            trials[kind] += [*lacking_trials(covered), *lacking_trials(uncut(covered))]
    for kind, own in trials.items():
        print(kind)
        report_lacking(own, CUES[kind])
    pairs = [pair for lemma in lemmas for pair in tagging_trials(lemma)]
    trials["known"], trials["right"] = map(list, zip(*pairs, strict=True))
    report_tagging(trials["known"], trials["right"])
    return Calibration(**{kind: regress(trials[kind], names) for kind, names in CUES.items()})


def write(models: Calibration) -> None:
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(models), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="TABLE:LANGUAGE[:DICTIONARY]")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    lemmas = [lemma for source in arguments.data for lemma in read(source)]
    english = [source for source in arguments.data if source.split(":")[1] == "en"]
    untrained = [lemma for source in english for lemma in read(source, trained_share=0)]
    models = study(lemmas, untrained)
    if arguments.write:
        write(models)


if __name__ == "__main__":
    main()
