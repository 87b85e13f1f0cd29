"""The labelled uses to learn from: SemCor's, WordNet's examples, and WordNet's definitions."""

import re
from pathlib import Path

import pandas as pd

from wsigraph.text.lemmas import inflections

SENTENCES = 14_000  # of SemCor's; reading them is most of the work
DEFINITIONS = 24_000
COLUMNS = ["source", "lemma", "pos", "synset", "context", "start", "end"]


def read_table(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep="\t", keep_default_na=False, dtype={"sense": str})
    return table.assign(lemma=table.lemma.str.replace("_", " "))


def read_senses(wordnet: Path, withheld: Path) -> pd.DataFrame:
    """WordNet's senses of lemmas that have several, each with its synset's `gloss`."""
    senses = read_table(wordnet)
    senses = senses[~senses.lemma.isin(withheld.read_text("utf-8").replace("_", " ").splitlines())]
    synonyms = senses.groupby("synset").lemma.transform(", ".join)
    senses = senses.assign(gloss=synonyms + ": " + senses.definition)
    return senses[senses.duplicated("lemma", keep=False)]


def choose_uses(semcor: Path, senses: pd.DataFrame) -> pd.DataFrame:
    uses = pd.concat([_tagged(semcor, senses), _examples(senses)])
    defined = _definitions(senses, uses)
    return pd.concat([uses, defined], ignore_index=True)[COLUMNS]


def some_texts(uses: pd.DataFrame, fraction: float) -> pd.DataFrame:
    """The uses in a random part of the texts."""
    texts = uses.context.drop_duplicates().sample(frac=fraction, random_state=0)
    return uses[uses.context.isin(texts)].reset_index(drop=True)


def _tagged(semcor: Path, senses: pd.DataFrame) -> pd.DataFrame:
    """The uses in those sentences that have the most rare senses for their length."""
    uses = read_table(semcor).merge(senses[["lemma", "synset"]].drop_duplicates())
    frequency = uses.groupby(["lemma", "synset"]).lemma.transform("size")
    worth = frequency**-0.5 / (uses.context.str.len() + 40)
    best = worth.groupby(uses.context).sum().nlargest(SENTENCES).index
    uses = uses[uses.context.isin(best)].sample(frac=1, random_state=0)
    return uses.groupby(["lemma", "synset"]).head(30).assign(source="semcor")


def _examples(senses: pd.DataFrame) -> pd.DataFrame:
    """A synset's example is a use of those of its lemmas that it contains."""
    found = []
    for sense in senses[senses.examples != ""].itertuples():
        forms = sorted({sense.lemma, *inflections(sense.lemma, "en")}, reverse=True)
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, forms))})\b", re.IGNORECASE)
        for example in sense.examples.split(" | "):
            if match := pattern.search(example):
                found.append(
                    ("example", sense.lemma, sense.pos, sense.synset, example, *match.span())
                )
    return pd.DataFrame(found, columns=COLUMNS)


def _definitions(senses: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """Whole entries, of the lemmas that have the most uses for each sense."""
    worth = uses.lemma.value_counts() / senses.lemma.value_counts()
    lemmas = worth.dropna().sort_values(ascending=False, kind="stable").index
    chosen = senses.set_index("lemma").loc[lemmas].reset_index().head(DEFINITIONS)
    context = chosen.lemma + ": " + chosen.definition  # as in Instance.glossing
    return chosen.assign(source="definition", context=context, start=0, end=chosen.lemma.str.len())
