"""LemmInflect's English lexicon, read from its files.

Importing the package would import spaCy and PyTorch where they are installed. That takes seconds,
and fails if the user has given spaCy's tokens an extension called `lemma` or `inflect`.
"""

import gzip
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

Lexicon = dict[str, dict[str, str]]  # by word and tag, spellings that are joined by slashes

# For a part of speech, the Penn tags of the lemma and of the columns that follow it.
COLUMNS = {
    "noun": (["NN"], ["NNS"]),
    "adj": (["JJ"], ["JJR", "JJS"]),
    "adv": (["RB"], ["RBR", "RBS"]),
    "verb": (["VB", "VBP"], ["VBD", "VBN", "VBG", "VBZ"]),
}
PENN = {"n": "NN", "v": "VB", "j": "JJ", "r": "RB"}
AUXILIARIES = (
    "be/am/are/is/was/were/been/being can/could dare may/might must ought shall/should will/would"
)


def lemmas(word: str) -> list[str]:
    """A folded word's first lemma in each part of speech that it has, with the verb's last."""
    readings = sorted(_lemmas().get(word, {}).items())
    return [spellings.split("/")[0].lower() for _, spellings in readings]


def forms(lemma: str, pos: str = "") -> set[str]:
    """A folded lemma's forms in a part of speech, or in all."""
    tagged = _inflections().get(lemma, {})
    chosen = [spellings for tag, spellings in tagged.items() if tag.startswith(PENN.get(pos, ""))]
    return {form.lower() for spellings in chosen for form in spellings.split("/")}


@cache
def _lemmas() -> Lexicon:
    lexicon: Lexicon = defaultdict(dict)
    for word, pos, spellings in _rows("lemma_lu.csv.gz") + _rows("lemma_overrides.csv"):
        lexicon[word][pos.upper().replace("MODAL", "AUX")] = spellings
    return lexicon


@cache
def _inflections() -> Lexicon:
    lexicon: Lexicon = defaultdict(dict)
    for lemma, pos, *columns in _rows("infl_lu.csv.gz"):
        own, others = COLUMNS[pos]
        lexicon[lemma] |= dict.fromkeys(own, lemma)
        lexicon[lemma] |= {tag: each for tag, each in zip(others, columns, strict=False) if each}
    for spellings in AUXILIARIES.split():
        lexicon[spellings.split("/")[0]] = {"VB": spellings}
    for lemma, tag, spellings in _rows("infl_overrides.csv"):
        lexicon[lemma][tag] = spellings
    return lexicon


def _rows(name: str) -> list[list[str]]:
    path = Path(str(distribution("lemminflect").locate_file(f"lemminflect/resources/{name}")))
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = map(str.strip, content.decode().splitlines())
    return [line.split(",") for line in lines if line and not line.startswith("#")]
