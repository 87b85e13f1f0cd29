import subprocess
import sys

import lemminflect

from wsigraph.text import english

UNIVERSAL = {"": None, "n": "NOUN", "v": "VERB", "j": "ADJ", "r": "ADV"}


def test_words_have_the_lemmas_that_the_library_gives():
    words = {row[0].lower() for row in english._rows("lemma_lu.csv.gz")} | {"anyone", "zzz"}
    assert len(words) > 50_000
    for word in sorted(words)[::10]:
        readings = sorted(lemminflect.getAllLemmas(word).items())
        assert english.lemmas(word) == [spellings[0] for _, spellings in readings], word


def test_lemmas_have_the_forms_that_the_library_gives():
    listed = [row[0].lower() for row in english._rows("infl_lu.csv.gz")]
    special = [row[0].lower() for row in english._rows("infl_overrides.csv")]
    for lemma in [*listed[::10], *special, *english.AUXILIARIES.replace("/", " ").split(), "zzz"]:
        for pos, universal in UNIVERSAL.items():
            expected = set().union(*lemminflect.getAllInflections(lemma, universal).values())
            assert english.forms(lemma, pos) == expected, (lemma, pos)


def test_english_does_not_import_spacy():
    program = """
import sys
from wsigraph.text.lemmas import inflections, lemmatize
print(lemmatize("played", "en"), "won" in inflections("win", "en"), "spacy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [
        b"play",
        b"True",
        b"False",
    ]
