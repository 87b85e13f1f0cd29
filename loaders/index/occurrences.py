"""Where a lemma occurs and in which forms, and the near forms that were not counted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.core.progress import track
from wsigraph.loaders.index.findings import commonest_first
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.matching.matcher import Matcher, Span, instance
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.lemmas import inflections, listed_lemma
from wsigraph.text.resemblance import Resemblance
from wsigraph.text.tokens import tokenize

FREQUENT = 0.01  # of the lemma's frequency: a rarer near form is not shown
SEPARABLE = ("de", "nl")  # the languages whose verbs put their prefix at the end of the clause

Searches = Sequence[tuple[Index, Matcher]]


class Occurrences(NamedTuple):
    """`sentences` has, in order, the number of the sentence of each occurrence."""

    sentences: np.ndarray
    forms: Counter[str]


class Uses:
    """All the occurrences of a lemma in a corpus, each known by its place among them."""

    def __init__(self, searches: Searches) -> None:
        found = [locate(index, matcher) for index, matcher in searches]
        self.searches = searches
        self.sentences = [each.sentences for each in found]
        self.forms = sum((each.forms for each in found), Counter[str]())

    def __len__(self) -> int:
        return sum(map(len, self.sentences))

    def at(self, places: Iterable[int]) -> Iterator[tuple[int, Instance, bool]]:
        """Each place with its instance, and whether its file marks it."""
        starts = np.cumsum([0, *map(len, self.sentences)])

        @lru_cache(maxsize=2**8)
        def search(owner: int, sentence: int) -> tuple[Passage, list[Span]]:
            index, matcher = self.searches[owner]
            return matcher.search(index.passage(sentence))

        for place in map(int, places):
            owner = int(starts.searchsorted(place, "right")) - 1
            sentences, own_place = self.sentences[owner], place - starts[owner]
            passage, spans = search(owner, int(sentences[own_place]))
            within = own_place - sentences.searchsorted(sentences[own_place])
            for span in spans[within : within + 1]:
                yield place, instance(passage, span), passage.mark is not None


def locate(index: Index, matcher: Matcher) -> Occurrences:
    """From the postings alone if the spelling settles it, and else by reading the sentences."""
    forms: Counter[str] = Counter()
    if matcher.is_plain and not (index.about.annotated or matcher.lemma.pos or matcher.model):
        for spelling in matcher.spellings:
            forms |= Counter(index.counts(spelling.words[0]))
        return Occurrences(index.occurrences(forms), forms)
    sentences = []
    for number in track(index.candidates(matcher), f"Finding {matcher.lemma}", unit=" sentences"):
        passage, spans = matcher.search(index.passage(number))
        sentences += [number] * len(spans)
        for span in spans:
            forms[matcher.form(passage, span)] += 1
    return Occurrences(np.array(sentences, np.int64), forms)


def near_forms(searches: Searches, counted: Counter[str]) -> dict[str, int]:
    """The frequent words that look like forms of the lemma but were not counted."""
    least = max(1, round(FREQUENT * counted.total()))
    near: Counter[str] = Counter()
    for index, matcher in searches:
        if not index.about.marked:
            near.update(_near(index, matcher, max(1, least // len(searches))))
    frequent = {word: count for word, count in near.items() if count >= least}
    return commonest_first({word: frequent[word] for word in frequent.keys() - counted.keys()})


def _near(index: Index, matcher: Matcher, least: int) -> Mapping[str, int]:
    """Where the files give lemmas, it is those that may be near. `email` is near `e-mail`."""
    language, own = matcher.language, matcher.spellings[0]
    if any(own.symbols) or matcher.is_letter:
        return {}
    word = "".join(tokenize(matcher.lemma.text))
    lemmas = index.about.lemmatised
    resembles = Resemblance(word, inflections(word, language), language)
    near: dict[str, int] = {}
    for opening in resembles.openings:
        words = index.beginning_with(opening, lemmas, least)
        near |= {other: count for other, count in words.items() if resembles(other)}
    if not lemmas:
        near |= index.counts(own.doubtful)
    if language in SEPARABLE and not index.about.annotated:
        near |= _separated(index, matcher)
    # A form that was looked for, and that the tags ruled out, is not in doubt.
    wanted = matcher.lemmas if lemmas else matcher.openers
    return {other: count for other, count in near.items() if other not in wanted}


def _separated(index: Index, matcher: Matcher) -> dict[str, int]:
    """The sentences that have the bare verb, and its prefix before a stop: `hört bald auf.`"""
    language, counts = matcher.language, {}
    for verb, particle in matcher.halves():
        is_verb = verb.endswith("n") and listed_lemma(verb, language) == verb
        if is_verb and f"{particle}ge" in {form[: len(particle) + 2] for form in matcher.openers}:
            words = [inflections(verb, language), frozenset([particle])]
            counts[f"{verb} … {particle}"] = index.count_sentences(words, f"* {particle}[.,;:!?]*")
    return counts
