"""How well a dictionary, a few examples and a few moved lines teach, on labelled tables.

    python -m benchmarks.dictionary coarsewsd.tsv --dictionary definitions.tsv

Each lemma is encoded once. The rest is what `evaluate --dictionary` and `edit move` do.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

import msgspec
import numpy as np

from wsigraph.core.article import Article, Listed
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Lemma, Target
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.keys import Key
from wsigraph.evaluation.scores import score
from wsigraph.evaluation.trials import Trial, induce_with_leaves, prepare
from wsigraph.loaders.dictionaries.articles import read_articles
from wsigraph.senses.cluster import cluster
from wsigraph.senses.editing.lines import Lines, Move
from wsigraph.senses.editing.steps import take_step
from wsigraph.senses.resolving import adopt

EXAMPLES = 3
DRAWS = 3
LEAST_SENSE = 5


def gold_senses(trial: Trial, gold: Key) -> np.ndarray:
    labels = gold[str(trial.target.lemma)]
    return np.array([next(iter(labels[use.id])) for use in trial.target.instances])


def left_out(
    trials: Sequence[Trial], articles: Mapping[Lemma, Article], gold: Key, settings: Settings
) -> Iterator[bool]:
    """For each sense in turn, whether most of its uses come out as new when it is not listed."""
    for trial in trials:
        lemma, senses = trial.target.lemma, gold_senses(trial, gold)
        for out in articles[lemma].listed:
            rest = tuple(each for each in articles[lemma].listed if each is not out)
            if rest and (senses == out.id).any():
                article = msgspec.structs.replace(articles[lemma], listed=rest)
                key, _ = induce_with_leaves([trial], settings, {lemma: article})
                labels = np.array([next(iter(each)) for each in key[str(lemma)].values()])
                yield np.char.startswith(labels[senses == out.id], "new").mean() > 0.5


def by_examples(trials: Sequence[Trial], gold: Key, settings: Settings, seed: int) -> float:
    """The mean recall of a sense, on the uses that were not drawn as its examples."""
    random, rests, articles, tested = np.random.default_rng(seed), [], {}, {}
    for trial in trials:
        (lemma, uses, _), senses = trial.target, gold_senses(trial, gold)
        listed, kept = [], []
        for sense in np.unique(senses):
            rows = random.permutation(np.flatnonzero(senses == sense))
            if len(rows) >= LEAST_SENSE:
                listed.append(Listed(sense, examples=tuple(uses[row] for row in rows[:EXAMPLES])))
                kept += rows[EXAMPLES:].tolist()
        target = Target(lemma, [uses[row] for row in sorted(kept)], len(kept))
        rests.append(Trial(target, trial.hypergraph.take(np.sort(kept)), len(kept), None))
        articles[lemma] = Article("examples", tuple(listed))
        tested[str(lemma)] = {use.id: gold[str(lemma)][use.id] for use in target.instances}
    key, _ = induce_with_leaves(rests, settings, articles)
    return score(tested, key, families=["named"])["mean_recall"]


def followed(trials: Sequence[Trial], gold: Key, settings: Settings) -> tuple[float, float]:
    """Precision and recall of the followers of two lines, moved out of a lemma's only sense."""
    random, right, moved, wanted = np.random.default_rng(0), 0, 0, 0
    one_sense = settings.choose(senses=1)
    for trial in trials:
        entry, senses = Entry(*trial.target, trial.hypergraph, settings), gold_senses(trial, gold)
        entry = adopt(entry, cluster(entry.hypergraph, one_sense), one_sense)
        for sense in np.unique(senses):
            ids = np.array(entry.ids)[senses == sense]
            for _ in range(DRAWS * (LEAST_SENSE <= len(ids) <= 0.7 * len(senses))):
                lines = Lines(tuple(random.choice(ids, 2, replace=False).tolist()))
                followers = take_step(entry, Move(lines, "taught", new=True)).followers
                right += np.isin(followers, ids).sum()
                moved += len(followers)
                wanted += len(ids) - 2
    return right / moved, right / wanted


def report(trials: Sequence[Trial], gold: Key, settings: Settings, dictionary: str | None) -> None:
    if dictionary:
        wanted = {trial.target.lemma: () for trial in trials}
        articles = read_articles(dictionary, wanted, settings.language)
        found = list(left_out(trials, articles, gold, settings))
        print(f"a sense left out comes out as new: {sum(found)} of {len(found)}")
    recall = fmean(by_examples(trials, gold, settings, seed) for seed in range(DRAWS))
    print(f"mean recall from {EXAMPLES} examples a sense: {recall:.1%}")
    precision, recall = followed(trials, gold, settings)
    print(f"followers of two lines: {precision:.0%} are right, and {recall:.0%} of their sense")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data")
    parser.add_argument("--dictionary")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    settings = Settings(language=arguments.language)
    data = read_dataset(arguments.data, settings.language)
    report(prepare(data.targets, settings), data.golds["all"], settings, arguments.dictionary)


if __name__ == "__main__":
    main()
