"""The dictionary of a request, and the article that a lemma follows after it."""

from collections.abc import Mapping, Sequence
from os import PathLike

from wsigraph.core.article import Article
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Lemma

# A file or an installed wordnet. None keeps each lemma's stored article, and "" takes it away.
Dictionary = str | PathLike[str] | None

TAKEN_AWAY = Article("")


def given_articles(
    dictionary: Dictionary, lemmas: Mapping[Lemma, Sequence[str]], language: str
) -> dict[Lemma, Article]:
    """What a request's dictionary says of each lemma, which comes with its other spellings."""
    if not dictionary:
        return {} if dictionary is None else dict.fromkeys(lemmas, TAKEN_AWAY)
    from wsigraph.loaders.dictionaries.articles import read_articles

    return read_articles(dictionary, lemmas, language)


def followed_article(old: Entry | None, given: Article | None) -> Article | None:
    """The given one, unless that would replace a stored article by one without senses."""
    stored = old.cut.article if old and old.cut else None
    if given is TAKEN_AWAY:
        return None
    return given if given and (given.listed or not stored) else stored
