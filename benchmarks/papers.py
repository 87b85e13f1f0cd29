"""Rebuild the tables of Qian et al. (2014) and Kågebäck et al. (2015) on SemEval-2013 Task 13.

    python -m benchmarks.papers SEMEVAL2013 BACKGROUND --tagger en_core_web_sm

A cell is a mean over seeds and its standard deviation, in per cent. A seed changes the sample of
the background's uses, and every model: Skip-gram, LDA, multi-sense training and k-means.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from wsigraph.core.progress import track
from wsigraph.core.settings import Settings
from wsigraph.evaluation.baselines import blind_baselines
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.scores import score
from wsigraph.evaluation.trials import Trial, induce, plain_lda, prepare, with_background
from wsigraph.hyperedges import chain
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.matching import annotator
from wsigraph.loaders.reading import spacy_docs
from wsigraph.senses.build import build

GAMMAS = [1e-1, 1e-2, 1e-3, 1e-4, 1e-6]
BATCH = {
    "ICE-kmeans": {},
    "ICE-kmeans, as published": {"ice_common": 0},
    "the same, semantic weights": {"ice_common": 0, "ice_weights": "semantic"},
    "the same, uniform weights": {"ice_common": 0, "ice_weights": "uniform"},
}
ONLINE = {
    "MSSG": {"edges": "mssg", "method": "mssg"},
    "ICE-online": {"edges": "ice-online", "method": "ice-online"},
}
CHAIN_SYSTEMS = {
    "NHC": {},
    "HEC": {"method": "hec"},
    "Schype": {"method": "schype"},
    "Schype, not thinned": {"method": "schype", "schype_memberships": 0},
    "NHC, best sense only": {"max_labels": 1},
    "NHC, lambda = 0.1": {"min_cosine": 0.1},
}
CHAIN_MEASURES = ["jaccard", "tau", "wndcg", "fnmi", "fbc", "fuzzy_geometric"]
ICE_MEASURES = ["fbc", "fnmi", "fuzzy_harmonic"]


class Tagging:
    """Gives instances the parts of speech of a spaCy model. Each text is tagged once."""

    def __init__(self, model):
        self.model, self.tokens = model, {}

    def __call__(self, uses):
        texts = [text for text in {use.text for use in uses} if text not in self.tokens]
        docs = annotator.load(self.model).pipe(texts)
        self.tokens.update(zip(texts, map(spacy_docs.tokens, docs), strict=True))
        return [msgspec.structs.replace(use, tokens=self.tokens[use.text]) for use in uses]


def qian(targets, corpus, seed, tagged):
    """Each system's key. All the systems and all values of gamma share one run of LDA."""
    settings = Settings().choose(preset="qian", seed=seed)
    keys = defaultdict(dict)
    for target in track(targets, "Lemmas"):
        [whole] = with_background([target], corpus, settings)
        [auxiliary] = chain.gather([whole], corpus, settings)
        whole = whole._replace(instances=tagged(whole.instances))
        tokens = chain.assign_topics(whole.instances, tagged(auxiliary), settings)
        bare, tested = build(whole, {}, settings), len(target.instances)
        for gamma in GAMMAS:
            hypergraph = replace(bare, kinds={"chain": chain.chains(tokens, len(bare), gamma)})
            trials = [Trial(whole, hypergraph, tested, np.arange(tested, len(bare)))]
            systems = CHAIN_SYSTEMS if gamma == 1e-4 else {f"NHC, gamma = {gamma:g}": {}}
            for name, choices in systems.items():
                keys[name] |= induce(trials, settings.choose(**choices))
        keys["LDA, 10 topics"] |= plain_lda(trials, settings)
    return keys


def kageback(targets, corpus, seed, systems):
    """Each system's key. Those of k-means share the seed's Skip-gram model."""
    seeded = {"seed": seed, "skipgram_seed": seed + 1}
    keys = {}
    for name, choices in systems.items():
        settings = Settings().choose(preset="kageback", **seeded, **choices)
        keys[name] = induce(prepare(targets, settings, corpus), settings)
    return keys


def tables(tagger):
    """For each table: what makes its keys, its gold key and its measures."""
    ice = "single-sense", ICE_MEASURES
    return {
        "qian": (partial(qian, tagged=Tagging(tagger) if tagger else list), "all", CHAIN_MEASURES),
        "ice-kmeans": (partial(kageback, systems=BATCH), *ice),
        "online": (partial(kageback, systems=ONLINE), *ice),
    }


def measure(gold, key, measures):
    """The scores in per cent, with extra instances kept as in both papers, then two counts."""
    scores = score(gold, key, keep=True)
    labels = np.mean([len(senses) for lemma in key.values() for senses in lemma.values()])
    return [*(100 * scores[name] for name in measures), scores["senses"], labels]


def print_table(rows, measures):
    header = ["system", *measures, "senses a lemma", "senses an instance"]
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for name, runs in rows.items():
        spreads = np.std(runs, axis=0, ddof=len(runs) > 1)
        cells = (f"{m:.1f} ± {s:.1f}" for m, s in zip(np.mean(runs, axis=0), spreads, strict=True))
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semeval2013", type=Path)
    parser.add_argument("background", type=Path)
    parser.add_argument("--tables", choices=tables(None), nargs="+", default=tables(None))
    parser.add_argument("--tagger", help="a spaCy model, so that chains are of nouns")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    options = parser.parse_args()
    data, corpus = read_dataset(options.semeval2013, "en"), Corpus.open(options.background)
    ids = {str(target.lemma): [use.id for use in target.instances] for target in data.targets}
    for run, gold, measures in map(tables(options.tagger).get, options.tables):
        rows = defaultdict(list)
        for seed in options.seeds:
            for name, key in (run(data.targets, corpus, seed) | blind_baselines(ids, seed)).items():
                rows[name].append(measure(data.golds[gold], key, measures))
                print(f"seed {seed}, {name}:", *np.round(rows[name][-1], 2), flush=True)
        print_table(rows, measures)


if __name__ == "__main__":
    main()
