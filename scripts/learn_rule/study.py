"""Learning a whole rule, and cross-validating it over lemmas."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec.structs import replace as changed

from scripts.learn_rule.bars import leaf_bar, with_sense_bar
from scripts.learn_rule.designs import DESIGNS, LEAF_DOUBT, PREFERENCES, Design
from scripts.learn_rule.samples import Lemma, Sample, as_key, draw, keys, without_encoder
from scripts.learn_rule.weights import (
    FIRST_GUESS,
    Examples,
    examples,
    for_leaves,
    for_senses,
    regress,
)
from wsigraph.clustering._rule import Rule, Rules, Scale
from wsigraph.clustering.consensus import Consensus
from wsigraph.core.settings import Settings
from wsigraph.evaluation import scores
from wsigraph.evaluation.found import found_senses, plantings

FOLDS = 5
PLANTED = 3, 5
REPORTED = "ari", "bcubed", "fuzzy_geometric", "senses", "found", "rare_found", "leaves"


def learn(samples: Sequence[Sample], every: Sequence[Examples], design: Design) -> Rule:
    leaves = regress(samples, every, design.leaf_cues, for_leaves)
    leaves = changed(leaves, weights=leaves.weights | PREFERENCES, doubt=LEAF_DOUBT)
    senses = changed(regress(samples, every, design.sense_cues, for_senses), doubt=design.doubt)
    leaves = changed(leaves, bar=leaf_bar(samples, Rule(leaves, senses), design.most_leaves))
    return Rule(leaves, with_sense_bar(samples, Rule(leaves, senses)))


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
