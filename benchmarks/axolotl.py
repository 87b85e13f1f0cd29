"""AXOLOTL'24 subtask 1 (Fedorova et al. 2024), through `evaluate` with a dictionary.

    python -m benchmarks.axolotl axolotl.test.fi.gold.tsv.xz fi

The `old` rows make the dictionary, and the `new` rows are labelled.
"""

import argparse
import csv
import re
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.metrics import adjusted_rand_score, f1_score

from wsigraph import evaluate
from wsigraph.core.instance import Lemma
from wsigraph.loaders.dictionaries.articles import as_use
from wsigraph.loaders.dictionaries.found import Example
from wsigraph.loaders.matching.matcher import Matcher
from wsigraph.loaders.reading.tags import headword


def read(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False, dtype=str)
    return rows.assign(lemma=[str(headword(word)) for word in rows.word])


def write_task(rows: pd.DataFrame, language: str, folder: Path) -> tuple[Path, Path]:
    """The table of uses and the dictionary. Most Russian rows give no offsets."""
    uses = []
    for row in rows[rows.period == "new"].itertuples():
        offsets = re.match(r"(\d+):(\d+)", row.indices_target_token)
        example = Example(row.example, offsets and (int(offsets[1]), int(offsets[2])))
        use = as_use(example, Matcher(Lemma(row.lemma), language))
        uses.append((row.lemma, row.usage_id, use.text, use.start, use.end, row.sense_id))
    columns = ["lemma", "id", "context", "start", "end", "sense"]
    pd.DataFrame(uses, columns=columns).to_csv(folder / "uses.tsv", sep="\t", index=False)
    old = rows[(rows.period == "old") & ((rows.gloss != "") | (rows.example != ""))]
    old = old.assign(gloss=old.groupby(["lemma", "sense_id"]).gloss.transform("first"))
    columns = ["lemma", "sense_id", "gloss", "example", "indices_target_token"]
    old[columns].to_csv(folder / "dictionary.tsv", sep="\t", index=False)
    return folder / "uses.tsv", folder / "dictionary.tsv"


def score(rows: pd.DataFrame, labels: dict[str, str]) -> tuple[float, float]:
    """The task's means over words: ARI of the new rows, and macro-F1 of those in old senses."""
    aris, f1s = [], []
    for _, own in rows.groupby("word"):
        old_senses, new = set(own.sense_id[own.period == "old"]), own[own.period == "new"]
        given = new.usage_id.map(labels)
        if len(new):
            aris.append(adjusted_rand_score(new.sense_id, given))
        known = new.sense_id.isin(old_senses)
        answers = given.where(given.isin(old_senses), "novel")
        if known.any():
            f1s.append(f1_score(new.sense_id[known], answers[known], average="macro"))
        elif old_senses:
            f1s.append(float((answers == "novel").all()))
    return fmean(aris), fmean(f1s)


def commonest(rows: pd.DataFrame) -> dict[str, str]:
    old = rows[rows.period == "old"]
    senses = old.groupby("word").sense_id.agg(lambda ids: ids.value_counts().index[0])
    return dict(zip(rows.usage_id, rows.word.map(senses).fillna("novel"), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gold", type=Path)
    parser.add_argument("language")
    parser.add_argument("--tables", type=Path, help="only write the two tables to this folder")
    arguments = parser.parse_args()
    rows = read(arguments.gold)
    if arguments.tables:
        write_task(rows, arguments.language, arguments.tables)
        return
    with TemporaryDirectory() as folder:
        uses, dictionary = write_task(rows, arguments.language, Path(folder))
        key = evaluate(uses, dictionary=dictionary, language=arguments.language).key
    labels = {id: next(iter(senses)) for own in key.values() for id, senses in own.items()}
    for name, given in ("wsigraph", labels), ("commonest sense", commonest(rows)):
        print("{}: ARI {:.3f}, F1 {:.3f}".format(name, *score(rows, given)))


if __name__ == "__main__":
    main()
