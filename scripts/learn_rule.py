"""Learn the rule that unites cores into leaves and senses, and cross-validate it over lemmas.

    python -m scripts.learn_rule coarsewsd.tsv dwug.tsv semcor.tsv russe.tsv:ru --write

Every set counts alike. Each lemma is also redrawn a few times, with fewer instances and other
shares of its senses, so that the rule holds at any size. With `--write`, the rule learned from all
lemmas replaces wsigraph/clustering/rule.json.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace as changed
from sklearn.linear_model import LogisticRegression

from wsigraph import clustering
from wsigraph.clustering._cues import Partition
from wsigraph.clustering._rounds import one_hot
from wsigraph.clustering._rule import Level, Rule, Rules, Weight, unions
from wsigraph.clustering.consensus import Consensus, unite
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.settings import Settings
from wsigraph.core.workers import same_on_any_cores
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.found import found_tally, found_total
from wsigraph.evaluation.hard import hard_measures
from wsigraph.evaluation.keys import Labelling
from wsigraph.evaluation.trials import prepare

RULE_FILE = Path(clustering.__file__).with_name("rule.json")
FOLDS = 5
SAMPLES_A_SET = 80  # lemmas and their redrawings, at least
LEAST_REDRAWN = 24
PENALTY = 0.002  # on the squared weights of standardised cues
FEW_GROUPS = 14  # above this, only every fourth step of the uniting gives examples

TOPIC = ["words angle", "chain angle"]
SHAPE = ["instances", "structure", "links", "name", "kinship distance"]
CUES = {
    "encoded": [
        *SHAPE,
        *TOPIC,
        "shared substitutes",
        "vectors gap",
        "likeness gap",
        "vectors looseness",
    ],
    "plain": ["links", "likeness gap", *TOPIC, "ice angle"],
}
# What a reader wants and gold senses do not show: a leaf for a phrase, and few for proper names.
PREFERENCES = {"phrase": Weight(1, 0), "both names": Weight(-2, 0)}
FIRST_GUESS = Level({"kinship distance": Weight(1, 0)}, bias=0, bar=0)
MEAN_LEAVES = {"encoded": 9, "plain": 4}  # the most, in any set
SENSE_BARS = np.arange(-2, 1.5, 0.1).round(1).tolist()
DOUBT = 0.3


class Lemma(NamedTuple):
    """`number` is the lemma's place in its set, and `gold` has a sense for each instance."""

    set: str
    number: int
    language: str
    hypergraph: Hypergraph
    gold: np.ndarray


class Sample(NamedTuple):
    """A lemma's instances, or some of them, and their cores."""

    lemma: Lemma
    whole: bool
    gold: np.ndarray
    consensus: Consensus


class Step(NamedTuple):
    """The group of each core, and the separation of the pair that is united next."""

    of_core: np.ndarray
    separation: float


class Examples(NamedTuple):
    """Pairs of groups: their cues (NaN if missing), and how far their gold senses differ."""

    cues: np.ndarray
    differ: np.ndarray
    smaller: np.ndarray
    groups: np.ndarray


def read(source: str) -> Iterator[Lemma]:
    path, _, language = source.partition(":")
    settings = Settings(language=language or "en")
    data = read_dataset(path, settings.language)
    for number, trial in enumerate(prepare(data.targets, settings)):
        labels = data.golds["all"][str(trial.target.lemma)]
        senses = [next(iter(labels[use.id])) for use in trial.target.instances]
        gold = np.unique(senses, return_inverse=True)[1]
        yield Lemma(Path(path).stem, number, settings.language, trial.hypergraph, gold)


def without_encoder(lemma: Lemma) -> Lemma:
    kinds = {kind: each for kind, each in lemma.hypergraph.kinds.items() if kind != "substitute"}
    return lemma._replace(hypergraph=replace(lemma.hypergraph, kinds=kinds, embeddings={}))


def draw(lemmas: Sequence[Lemma]) -> list[Sample]:
    random = np.random.default_rng(0)
    samples = []
    for lemma in lemmas:
        size = len(lemma.gold)
        draws = [np.arange(size)]
        for _ in range(SAMPLES_A_SET // sum(other.set == lemma.set for other in lemmas)):
            chances = random.lognormal(sigma=0.8, size=size)[lemma.gold]
            count = max(min(size, LEAST_REDRAWN), round(size * random.uniform(0.45, 0.9)))
            draws.append(np.sort(random.choice(size, count, False, chances / chances.sum())))
        for rows in draws:
            consensus = Consensus(lemma.hypergraph.take(rows), Settings(language=lemma.language))
            samples.append(Sample(lemma, rows is draws[0], lemma.gold[rows], consensus))
    return samples


def examples(sample: Sample, level: Level, names: Sequence[str]) -> Examples:
    """Each group with its nearest one, at the steps of uniting the sample's cores by `level`."""
    partition = Partition(sample.consensus.comparer, sample.consensus.cores)
    gold = one_hot(sample.gold[sample.consensus.rows], sample.gold.max() + 1)
    rows = []
    for _ in unions(partition, level, by_usage=False):
        if len(partition) > FEW_GROUPS and len(partition) % 4:
            continue
        cues = partition.cues()
        odds = level.odds(cues) + np.diag(np.full(len(partition), np.inf))
        senses = unit_rows(partition.members.T @ gold)
        for pair in {tuple(sorted(pair)) for pair in enumerate(odds.argmin(axis=1).tolist())}:
            values = [cues[name][pair] if name in cues else np.nan for name in names]
            differ = 1 - senses[pair[0]] @ senses[pair[1]]
            rows.append([*values, differ, partition.sizes[list(pair)].min(), len(partition)])
    table = np.array(rows).reshape(-1, len(names) + 3)
    return Examples(table[:, :-3], *table[:, -3:].T)


def regress(
    samples: Sequence[Sample],
    every: Sequence[Examples],
    names: Sequence[str],
    importance: Callable[[Examples], np.ndarray],
) -> Level:
    """A logistic model, in which every set counts alike, and within a set every sample."""
    sets = [sample.lemma.set for sample in samples]
    own = [importance(each) for each in every]
    weights = np.concatenate([w / w.sum() / sets.count(s) for w, s in zip(own, sets, strict=True)])
    weights /= weights.sum()
    cues = np.ma.masked_invalid(np.vstack([each.cues for each in every]))
    differ = np.concatenate([each.differ for each in every]).clip(0, 1)
    usual = np.ma.average(cues, axis=0, weights=weights)
    centred = (cues - usual).filled(0)
    spread = np.sqrt(weights @ centred**2) + 1e-9
    # A pair that partly differs is an example of both classes.
    model = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky").fit(
        np.vstack([centred / spread] * 2),
        np.repeat([1, 0], len(differ)),
        np.concatenate([weights * differ, weights * (1 - differ)]),
    )
    pairs = zip((model.coef_[0] / spread).round(3).tolist(), usual.round(3).tolist(), strict=True)
    learned = {name: Weight(*pair) for name, pair in zip(names, pairs, strict=True)}
    return Level(learned, bias=round(float(model.intercept_[0]), 3), bar=0)


def for_leaves(each: Examples) -> np.ndarray:
    return np.sqrt(each.smaller) / each.groups


def for_senses(each: Examples) -> np.ndarray:
    """The last unions, and those of large groups, decide the senses' scores."""
    return each.smaller / each.groups**2


def steps(partition: Partition, level: Level, by_usage: bool) -> list[Step]:
    every = [Step(partition.of_core, u.separation) for u in unions(partition, level, by_usage)]
    return [*every, Step(partition.of_core, np.inf)]


def stop(path: Sequence[Step], bar: float) -> np.ndarray:
    return next(step.of_core for step in path if step.separation > bar)


def leaf_bar(samples: Sequence[Sample], level: Level, most: float) -> float:
    """The lowest bar at which no set's lemmas have more than `most` leaves on average."""
    paths = defaultdict(list)
    for sample in samples:
        if sample.whole:
            partition = Partition(sample.consensus.comparer, sample.consensus.cores)
            paths[sample.lemma.set].append(steps(partition, level, by_usage=True))
    for bar in np.arange(-4, 2, 0.05).round(2).tolist():
        if all(fmean(stop(p, bar).max() + 1 for p in own) <= most for own in paths.values()):
            break
    return bar


def sense_bar(samples: Sequence[Sample], rule: Rule) -> float:
    """The bar with the best mean of the sets' ARI and B-Cubed F, smoothed over near bars."""
    scores = defaultdict(list)
    for sample in samples:
        partition = Partition(sample.consensus.comparer, sample.consensus.cores)
        for union in unions(partition, rule.leaves, by_usage=True):
            if union.separation > rule.leaves.bar:
                break
        path = steps(partition, rule.senses, by_usage=False)
        cores = sample.consensus.agreement.argmax(axis=1)
        by_count = {}
        for step in path:
            measures = hard_measures(as_key(sample.gold), as_key(step.of_core[cores]))
            by_count[step.of_core.max()] = measures["ari"] + 3 * measures["bcubed"]
        scores[sample.lemma.set].append([by_count[stop(path, bar).max()] for bar in SENSE_BARS])
    means = np.mean([np.mean(own, axis=0) for own in scores.values()], axis=0)
    smoothed = np.convolve(means, [1, 2, 3, 2, 1], "same")
    return SENSE_BARS[smoothed.argmax()]


def learn(samples: Sequence[Sample], every: Sequence[Examples], kind: str) -> Rule:
    leaves = regress(samples, every, CUES[kind], for_leaves)
    leaves = changed(leaves, weights=leaves.weights | PREFERENCES)
    leaves = changed(leaves, bar=leaf_bar(samples, leaves, MEAN_LEAVES[kind]))
    senses = changed(regress(samples, every, CUES[kind], for_senses), doubt=DOUBT)
    return Rule(leaves, changed(senses, bar=sense_bar(samples, Rule(leaves, senses))))


def as_key(labels: np.ndarray) -> Labelling:
    return {str(row): {str(label): 1.0} for row, label in enumerate(labels.tolist())}


def tally(sample: Sample, rule: Rule) -> dict[str, float]:
    cut = unite(sample.consensus, rule, Settings())
    senses = cut.memberships(sample.consensus.agreement).argmax(axis=1)
    groups = cut.groups(sample.consensus.agreement)
    gold, leaves = as_key(sample.gold), as_key(np.where(groups < 0, -1 - senses, groups))
    counts = {"senses": len(set(senses))}
    return counts | hard_measures(gold, as_key(senses)) | found_tally(gold, leaves)


def cross_validate(samples: Sequence[Sample], every: Sequence[Examples], kind: str) -> None:
    """Print each set's scores by rules whose weights and bars come from other lemmas."""
    tallies = defaultdict(list)
    for fold in range(FOLDS):
        others = [at for at, sample in enumerate(samples) if sample.lemma.number % FOLDS != fold]
        rule = learn([samples[at] for at in others], [every[at] for at in others], kind)
        for sample in samples:
            if sample.whole and sample.lemma.number % FOLDS == fold:
                tallies[sample.lemma.set].append(tally(sample, rule))
    for name, rows in tallies.items():
        means = {key: fmean(row[key] for row in rows) for key in ("ari", "bcubed", "senses")}
        figures = (f"{key} {value:.3f}" for key, value in (means | found_total(rows)).items())
        print(kind, name, *figures, sep="  ", flush=True)


def study(lemmas: Sequence[Lemma], kind: str) -> Rule:
    """Cross-validate one of the rules, and learn it from all lemmas."""
    samples = draw(lemmas)
    every = [examples(sample, FIRST_GUESS, CUES[kind]) for sample in samples]
    cross_validate(samples, every, kind)
    return learn(samples, every, kind)


def write(rules: Rules) -> None:
    RULE_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(rules), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="a table with gold senses, as PATH[:LANGUAGE]")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    lemmas = [lemma for source in arguments.data for lemma in read(source)]
    with same_on_any_cores():
        plain = [without_encoder(lemma) for lemma in lemmas]
        rules = Rules(study(lemmas, "encoded"), study(plain, "plain"))
    if arguments.write:
        write(rules)


if __name__ == "__main__":
    main()
