"""Measure the vectors on a table with a `sense` column, at several values of `trained_share`.

    python -m scripts.adapters.measure TABLE [--dictionary TABLE] [--language CODE]

docs/encoder.md defines the figures.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from scripts.adapters.uses import read_table
from wsigraph.core.hypergraph import ENCODER, unit_rows
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.settings import Settings
from wsigraph.hyperedges import substitute
from wsigraph.models.encoder.embedder import embed

SHARES = 0, 0.3, 0.5, 0.7, 1
PLAIN_WIDTH = 768  # in both default models
MOST_CLUSTERS = 10
RANK_PRIOR = 1 / 16  # times the log of a sense's rank in its entry, taken from its cosine


class Labelled(NamedTuple):
    """A lemma's uses, or its definitions."""

    senses: np.ndarray
    vectors: np.ndarray

    def at(self, share: float) -> np.ndarray:
        plain, trained = map(unit_rows, np.hsplit(self.vectors.astype(float), [PLAIN_WIDTH]))
        return np.hstack([(1 - share) ** 0.5 * plain, share**0.5 * trained])


def read_lemma(
    uses: pd.DataFrame, entry: pd.DataFrame, settings: Settings
) -> tuple[Labelled, Labelled]:
    instances = [Instance(str(u.Index), u.context, u.start, u.end) for u in uses.itertuples()]
    target = Target(Lemma(uses.lemma.iloc[0]), instances, len(instances))
    [material] = substitute.gather([target], None, settings)
    embedding = substitute.build(target, material, settings).embeddings[ENCODER]
    glosses = [Instance.glossing(target.lemma.text, each) for each in entry.definition]
    [defined] = embed([target._replace(instances=glosses)], [embedding.state])
    return (
        Labelled(uses.sense.to_numpy(), embedding.vectors),
        Labelled(entry.sense.to_numpy(), defined),
    )


def separation(uses: Labelled, share: float) -> dict[str, float]:
    senses = pd.factorize(uses.senses)[0]
    distances = pdist(uses.at(share), "cosine")
    cuts = cut_tree(linkage(distances, "average"))[:, -MOST_CLUSTERS:-1]
    return {
        "pair AUC": roc_auc_score(pdist(senses[:, None]) > 0, distances),
        "best ARI": max(adjusted_rand_score(senses, cut) for cut in cuts.T),
    }


def labelling(lemmas: list[tuple[Labelled, Labelled]], share: float) -> dict[str, float]:
    tables = []
    for number, (uses, entry) in enumerate(lemmas):
        cosines = uses.at(share) @ entry.at(share).T
        ranked = cosines - RANK_PRIOR * np.log1p(np.arange(len(entry.senses)))
        own = uses.senses[:, None] == entry.senses
        columns = {
            "lemma": number,
            "sense": uses.senses,
            "first": own[:, 0],
            "nearest": entry.senses[cosines.argmax(axis=1)] == uses.senses,
            "ranked": entry.senses[ranked.argmax(axis=1)] == uses.senses,
            "own": np.where(own, cosines, -1).max(axis=1),
            "other": np.where(own, -1, cosines).max(axis=1),
        }
        tables.append(pd.DataFrame(columns))
    table = pd.concat(tables)
    figures = {}
    for rule in ("first", "nearest", "ranked"):
        figures[f"{rule} accuracy"] = table[rule].mean()
        figures[f"{rule} recall"] = table.groupby(["lemma", "sense"])[rule].mean().mean()
    stacked = table.query("own > -1 and other > -1")[["own", "other"]].melt()
    return figures | {"own AUC": roc_auc_score(stacked.variable == "own", stacked.value)}


def main(arguments: argparse.Namespace) -> None:
    settings = Settings().choose(language=arguments.language, trained_share=0.5)
    dictionary = pd.DataFrame(columns=["lemma", "pos", "sense", "definition"])
    if arguments.dictionary:
        dictionary = read_table(arguments.dictionary)
    lemmas = []
    for (lemma, pos), uses in read_table(arguments.table).groupby(["lemma", "pos"]):
        entry = dictionary[(dictionary.lemma == lemma) & (dictionary.pos == pos)]
        lemmas.append(read_lemma(uses, entry, settings))
    split = [uses for uses, _ in lemmas if 1 < len(set(uses.senses)) < len(uses.senses)]
    defined = [(uses, entry) for uses, entry in lemmas if len(entry.senses)]

    rows = {}
    for share in SHARES:
        rows[share] = pd.DataFrame(separation(uses, share) for uses in split).mean().to_dict()
        if defined:
            rows[share] |= labelling(defined, share)
    print((100 * pd.DataFrame(rows)).round(1).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", type=Path)
    parser.add_argument("--dictionary", type=Path)
    parser.add_argument("--language", default="en")
    main(parser.parse_args())
