"""The words around a target."""

import tomllib
from functools import cache
from pathlib import Path

from wsigraph.core.instance import Instance
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize


@cache
def stop_words(language: str) -> frozenset[str]:
    """A language's function words as tokens; none for a language without a list."""
    lists = tomllib.loads(Path(__file__).with_name("stop_words.toml").read_text("utf-8"))
    return frozenset(lists.get(language, "").split())


def is_content(word: str, language: str) -> bool:
    """Whether a folded word is none of a function word, a number and a lone letter."""
    is_letter = len(word) == 1 and word != word.upper()
    return word[:1].isalpha() and not is_letter and word not in stop_words(language)


def sides(instance: Instance) -> tuple[list[str], list[str]]:
    """The tokens before the target and those after it."""
    return tokenize(instance.text[: instance.start]), tokenize(instance.text[instance.end :])


def content_words(instance: Instance, language: str, nouns_only: bool = False) -> list[str]:
    """The lemmas of the context's content words. `nouns_only` applies where there are tags."""
    target = {lemmatize(word, language) for word in tokenize(instance.form)}
    pairs = []  # of form and lemma
    nouns_only = nouns_only and any(token.pos for token in instance.tokens)
    for start, end, lemma, pos in instance.tokens:
        forms = tokenize(instance.text[start:end])
        if start < instance.end and end > instance.start:
            target.add(lemma)
        elif forms and (pos == "n" or not nouns_only):
            pairs.append((forms[0], lemma or lemmatize(forms[0], language)))
    if not instance.tokens:
        pairs = [(form, lemmatize(form, language)) for side in sides(instance) for form in side]
    return [
        lemma
        for form, lemma in pairs
        if lemma not in target and is_content(lemma, language) and is_content(form, language)
    ]
