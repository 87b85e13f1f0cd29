"""Learn the rule that unites cores into leaves and senses, and cross-validate it over lemmas.

    python -m scripts.learn_rule coarsewsd.tsv dwug.tsv semcor.tsv russe.tsv:ru --write

Every set counts alike. Each lemma is also redrawn a few times, with fewer instances and other
shares of its senses, so that the rule holds at any size. The first set is to be English, with
plainly different senses. With `--write`, the rules learned from all lemmas replace
wsigraph/clustering/rule.json. Run it again whenever the encoder's trained weights change.
"""

import argparse
from bisect import bisect_left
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
from wsigraph.clustering._rule import Level, Rule, Rules, Scale, Weight, bar_cues, unions
from wsigraph.clustering.consensus import Consensus, unite
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.settings import Settings
from wsigraph.core.workers import same_on_any_cores
from wsigraph.evaluation import scores
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.found import found_senses, plantings
from wsigraph.evaluation.keys import Labelling
from wsigraph.evaluation.trials import prepare

RULE_FILE = Path(clustering.__file__).with_name("rule.json")
FOLDS = 5
SAMPLES_A_SET = 80  # lemmas and their redrawings, at least
LEAST_REDRAWN = 24
PENALTY = 0.002  # on the squared weights of standardised cues
FEW_GROUPS = 14  # above this, only every fourth step of the uniting gives examples
PLANTED = 3, 5
REPORTED = "ari", "bcubed", "fuzzy_geometric", "senses", "found", "rare_found", "leaves"


class Design(NamedTuple):
    """What is chosen by hand for one rule. `most_leaves` bounds the mean of any set."""

    leaf_cues: list[str]
    sense_cues: list[str]
    doubt: float
    most_leaves: float

    @property
    def cues(self) -> list[str]:
        return list(dict.fromkeys(self.leaf_cues + self.sense_cues))


ALWAYS = ["links", "one name", "words angle", "chain angle"]
ON_SCALE = [*ALWAYS, "vectors chord"]
FREE_OF_SCALE = [*ALWAYS, "instances", "kinship distance", "vectors distance", "substitute overlap"]
TOPICAL = ["links", "words angle", "chain angle", "ice angle"]
DESIGNS = {
    "trained": Design(
        [*ON_SCALE, "instances", "vectors remoteness", "substitute overlap"],
        [*ON_SCALE, "kinship distance", "likeness looseness", "substitute angle"],
        doubt=0.8,
        most_leaves=8,
    ),
    "encoded": Design(FREE_OF_SCALE, FREE_OF_SCALE, doubt=0.6, most_leaves=8),
    "plain": Design(TOPICAL, TOPICAL, doubt=0.3, most_leaves=4),
}
# What a reader wants and gold senses do not show: a leaf for a phrase, and few for proper names.
PREFERENCES = {"phrase": Weight(2, 0), "both names": Weight(-2, 0)}
LEAF_DOUBT = 0.3
FIRST_GUESS = Level({"kinship distance": Weight(1, 0)}, bias=0, bar=0)
LEAF_BARS = np.arange(-3.6, 0.05, 0.1).round(1).tolist()
# Rows of a bar, and its rises by size and by starkness. The rise by size is kept small: the sets
# with large samples are also those with coarse senses, so a free fit would learn the sets apart.
SENSE_BARS = np.mgrid[-2.5:1:0.1, 0.05:0.2:0.05, 0:0.65:0.1].reshape(3, -1).T
BEST_BARS = 20  # their mean is steadier than the very best
BCUBED_COST = 0.04
MEASURES = "bcubed", "fnmi", "fbc_precision", "fbc_recall"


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

    cues: dict[str, np.ndarray]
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
    by_core = sample.consensus.cores.T @ gold
    rows = []
    for _ in unions(partition, level, by_usage=False):
        if len(partition) > FEW_GROUPS and len(partition) % 4:
            continue
        cues = [partition.cue(name) for name in names]
        odds = level.odds(partition)
        senses = unit_rows(one_hot(partition.of_core, len(partition)).T @ by_core)
        for pair in {tuple(sorted(pair)) for pair in enumerate(odds.argmin(axis=1).tolist())}:
            values = [np.nan if cue is None else cue[pair] for cue in cues]
            differ = 1 - senses[pair[0]] @ senses[pair[1]]
            rows.append([*values, differ, partition.sizes[list(pair)].min(), len(partition)])
    table = np.array(rows).reshape(-1, len(names) + 3)
    return Examples(dict(zip(names, table.T, strict=False)), *table[:, -3:].T)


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
    columns = [np.concatenate([each.cues[name] for each in every]) for name in names]
    cues = np.ma.masked_invalid(np.column_stack(columns))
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


def steps(partition: Partition, level: Level) -> list[Step]:
    every = [Step(partition.of_core, u.separation) for u in unions(partition, level, False)]
    return [*every, Step(partition.of_core, np.inf)]


def leaf_bar(samples: Sequence[Sample], rule: Rule, most: float) -> float:
    """The lowest bar at which no set's lemmas have more than `most` leaves on average."""

    def is_high_enough(bar: float) -> bool:
        tried = changed(rule, leaves=changed(rule.leaves, bar=bar))
        counts = defaultdict(list)
        for sample in samples:
            if sample.whole:
                counts[sample.lemma.set].append(count(keys(sample.consensus, tried)[1]))
        return max(map(fmean, counts.values())) <= most

    return LEAF_BARS[bisect_left(LEAF_BARS[:-1], True, key=is_high_enough)]


def by_bar(sample: Sample, rule: Rule) -> np.ndarray:
    """The MEASURES of the sample's senses, at each of SENSE_BARS."""
    partition = Partition(sample.consensus.comparer, sample.consensus.cores)
    for union in unions(partition, rule.leaves, by_usage=True):
        if union.separation > rule.leaves.bar:
            break
    bars = SENSE_BARS @ [1, *bar_cues(partition, rule.senses)]
    path = steps(partition, rule.senses)
    stops = (np.array([step.separation for step in path]) > bars[:, None]).argmax(axis=1)
    gold, cores = {"": as_key(sample.gold)}, sample.consensus.agreement.argmax(axis=1)
    measured = np.zeros((len(path), len(MEASURES)))
    for stop in np.unique(stops):
        senses = {"": as_key(path[stop].of_core[cores])}
        figures = scores.tally(gold, senses, families=["fuzzy", "hard"])[""]
        measured[stop] = [figures[name] for name in MEASURES]
    return measured[stops]


def with_sense_bar(samples: Sequence[Sample], rule: Rule) -> Level:
    """The bar with the best fuzzy score, of those that cost no set much of its best B-Cubed F.

    B-Cubed F alone favours too few senses. In the fuzzy score, a lemma counts by its gold senses.
    """
    by_set = defaultdict(list)
    for sample in samples:
        by_set[sample.lemma.set].append(sample)
    merits = np.zeros(len(SENSE_BARS))
    for own in by_set.values():
        measured = np.array([by_bar(sample, rule) for sample in own])
        senses = [len(np.unique(sample.gold)) for sample in own]
        _, fnmi, precision, recall = np.average(measured, axis=0, weights=senses).T
        bcubed = measured[:, :, 0].mean(axis=0)
        excess_cost = np.maximum(bcubed.max() - bcubed - BCUBED_COST, 0)
        merits += np.sqrt(fnmi * 2 * precision * recall / (precision + recall)) - 10 * excess_cost
    best = SENSE_BARS[np.argsort(-merits)[:BEST_BARS]].mean(axis=0).round(2).tolist()
    return changed(rule.senses, bar=best[0], by_size=best[1], by_starkness=best[2])


def learn(samples: Sequence[Sample], every: Sequence[Examples], design: Design) -> Rule:
    leaves = regress(samples, every, design.leaf_cues, for_leaves)
    leaves = changed(leaves, weights=leaves.weights | PREFERENCES, doubt=LEAF_DOUBT)
    senses = changed(regress(samples, every, design.sense_cues, for_senses), doubt=design.doubt)
    leaves = changed(leaves, bar=leaf_bar(samples, Rule(leaves, senses), design.most_leaves))
    return Rule(leaves, with_sense_bar(samples, Rule(leaves, senses)))


def as_key(labels: np.ndarray) -> Labelling:
    return {str(row): {str(label): 1.0} for row, label in enumerate(labels.tolist())}


def count(labelling: Labelling) -> int:
    return len({label for labels in labelling.values() for label in labels})


def keys(consensus: Consensus, rule: Rule) -> tuple[Labelling, Labelling]:
    """The instances' senses, and their leaves."""
    cut = unite(consensus, rule, Settings())
    senses = cut.memberships(consensus.agreement).argmax(axis=1)
    groups = cut.groups(consensus.agreement)
    return as_key(senses), as_key(np.where(groups < 0, -1 - senses, groups))


def tally(sample: Sample, rule: Rule) -> dict[str, float]:
    gold, (senses, leaves) = as_key(sample.gold), keys(sample.consensus, rule)
    families = "fuzzy", "hard"
    return scores.tally({"": gold}, {"": senses}, families=families, leaves={"": leaves})[""]


def planted(lemma: Lemma, size: int, rule: Rule) -> Iterator[bool]:
    """Whether each smaller sense is found when only `size` of its instances are left."""
    for sense, rows in plantings(lemma.gold, size, seed=0):
        consensus = Consensus(lemma.hypergraph.take(rows), Settings(language=lemma.language))
        yield str(sense) in found_senses(as_key(lemma.gold[rows]), keys(consensus, rule)[1])


def cross_validate(samples: Sequence[Sample], every: Sequence[Examples], kind: str) -> None:
    """Print each set's scores by rules whose weights and bars come from other lemmas.

    Senses are planted in the first set.
    """
    tallies, hits = defaultdict(list), defaultdict(list)
    for fold in range(FOLDS):
        others = [at for at, sample in enumerate(samples) if sample.lemma.number % FOLDS != fold]
        rule = learn([samples[at] for at in others], [every[at] for at in others], DESIGNS[kind])
        for sample in samples:
            if sample.whole and sample.lemma.number % FOLDS == fold:
                tallies[sample.lemma.set].append(tally(sample, rule))
                for size in PLANTED if sample.lemma.set == samples[0].lemma.set else ():
                    hits[size] += planted(sample.lemma, size, rule)
    for name, rows in tallies.items():
        total = scores.total(rows)
        figures = (f"{key} {total[key]:.3f}" for key in REPORTED)
        print(kind, name, *figures, sep="  ", flush=True)
    print(kind, *(f"planted {size} {fmean(hits[size]):.3f}" for size in PLANTED), sep="  ")


def study(lemmas: Sequence[Lemma], kind: str) -> Rule:
    """Cross-validate one of the rules, and learn it from all lemmas."""
    samples = draw(lemmas)
    every = [examples(sample, FIRST_GUESS, DESIGNS[kind].cues) for sample in samples]
    cross_validate(samples, every, kind)
    return learn(samples, every, DESIGNS[kind])


def study_all(lemmas: Sequence[Lemma]) -> Rules:
    scale = Scale.of(lemmas[0].hypergraph)
    on_scale = [lemma for lemma in lemmas if lemma.language == lemmas[0].language]
    plain = [without_encoder(lemma) for lemma in lemmas]
    return Rules(scale, study(on_scale, "trained"), study(lemmas, "encoded"), study(plain, "plain"))


def write(rules: Rules) -> None:
    RULE_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(rules), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="a table with gold senses, as PATH[:LANGUAGE]")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    lemmas = [lemma for source in arguments.data for lemma in read(source)]
    with same_on_any_cores():
        rules = study_all(lemmas)
    if arguments.write:
        write(rules)


if __name__ == "__main__":
    main()
