"""Dictionary forms, and the inflected forms of each."""

import re
from collections import defaultdict
from functools import cache, lru_cache

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)

from wsigraph.text.tokens import fold

SHORTEST_HEAD = 4  # of a compound whose forms are borrowed from its last part

# Pattern and replacement for the regular English plural.
PLURALS = [
    ("(s|x|z|ch|sh|o)$", r"\1es"),
    ("([^aeiou])y$", r"\1ies"),
    ("(?<=[ail])fe?$", "ves"),
    ("(?<=..)is$", "es"),
    ("([^s])$", r"\1s"),
]
NOT_PLURALS = frozenset(["news", "does", "has", "his", "its", "was", "yes", "saves", "caves"])


@lru_cache(maxsize=2**18)
def lemmatize(word: str, language: str) -> str:
    """The folded dictionary form of a folded word; the word itself if there is no dictionary."""
    if not word or language not in SUPPORTED_LANGUAGES:
        return word
    return fold(simplemma.lemmatize(word, language))


@lru_cache(maxsize=2**12)
def inflections(word: str, language: str, verb: bool = False) -> frozenset[str]:
    """A folded word and all that may be forms of it.

    The dictionary gives a form one lemma, so it alone would lose `saw` to `see` and `leaves` to
    `leave`. It also keeps `banking` from `bank`, which is right unless the `verb` is meant.
    """
    paradigms = _paradigms(language)
    forms = {word, *map(fold, paradigms.get(word.casefold(), ()))}
    if language == "en":
        forms |= _regular_english(word, forms, verb)
    elif word.casefold() not in paradigms:
        cuts = range(2, len(word) - SHORTEST_HEAD + 1)
        if cut := next((cut for cut in cuts if word[cut:] in paradigms), 0):
            forms |= {word[:cut] + form for form in inflections(word[cut:], language)}
    # STRASSE is Straße in capitals, and Russians seldom dot their ё.
    return frozenset(forms).union(*({fold(f.upper()), f.replace("ё", "е")} for f in forms))


def _regular_english(word: str, listed: set[str], verb: bool) -> set[str]:
    plurals = {re.sub(ending, plural, word) for ending, plural in PLURALS} - NOT_PLURALS
    stem = re.sub("(?<=[^eoy])e$", "", word)
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)  # so `car` has no `caring`
    stem += word[-1] if doubles else ""
    past, participle = re.sub("e?$", "ed", stem, count=1), stem + "ing"
    irregular = any(not form.endswith(("s", "ed", "ing", "er", "est")) for form in listed - {word})
    if verb or (irregular and past not in listed and lemmatize(participle, "en") == participle):
        return plurals | {past, participle}
    # What the dictionary lacks is no other word's form, and so it is this one's.
    unlisted = {form for form in (past, participle) if not simplemma.is_known(form, "en")}
    return plurals | unlisted


@cache
def _paradigms(language: str) -> dict[str, list[str]]:
    paradigms = defaultdict(list)
    if language in SUPPORTED_LANGUAGES:
        for form, lemma in DEFAULT_DICTIONARY_FACTORY.get_dictionary(language).items():
            paradigms[lemma.casefold()].append(form)
    return paradigms
