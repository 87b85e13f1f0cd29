"""Instances straight from a source, with no index and in bounded memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import log
from wsigraph.loaders.matching.matcher import Matcher, UntaggedError, instance
from wsigraph.loaders.reading import sources
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.reader import Reader
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.reading.verbatim import Stretch
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import fold, tokenize

PASSED_OVER = (
    "%s is left out where the text has no parts of speech; to find it there, name a spaCy model "
    "with `tagger=`, such as en_core_web_sm."
)


Item = TypeVar("Item")
Found = list[tuple[Lemma, Instance]]


def find_uses(
    source: Source,
    lemmas: Sequence[Lemma],
    options: ReadOptions = ReadOptions(),
    language: str = "en",
    variants: Mapping[Lemma, Sequence[str]] = {},
) -> Iterator[tuple[Lemma, Instance]]:
    """Every use of the lemmas, repeats included, sentence by sentence."""
    spellings = {lemma: variants.get(lemma, ()) for lemma in lemmas}
    for _, found in find_in_place(source, spellings, options, language):
        yield from found


def find_in_place(
    source: Source, lemmas: Mapping[Lemma, Sequence[str]], options: ReadOptions, language: str
) -> Iterator[tuple[Stretch, Found]]:
    """The whole text in stretches, each with its uses of the lemmas and their variants.

    In untagged text, a lemma with a part of speech is passed over with a warning. That is an error
    only if nothing else is looked for or has been found.
    """
    matchers = [Matcher(one, language, lemmas[one], options.tagger) for one in lemmas]
    candidates = _Candidates(matchers, language)
    may_go_on = not all(lemma.pos for lemma in lemmas)
    passed_over: set[Lemma] = set()
    for stretch in _read(source, options, language, Reader.stretches):
        found: Found = []
        if not (passage := stretch.sentence):
            yield stretch, found
            continue
        for matcher in candidates.of(passage):
            try:
                passage, spans = matcher.search(passage)
            except UntaggedError:
                if not may_go_on:
                    raise
                if matcher.lemma not in passed_over:
                    log.warning(PASSED_OVER, matcher.lemma)
                    passed_over.add(matcher.lemma)
                continue
            may_go_on = may_go_on or bool(spans)
            found += [(matcher.lemma, instance(passage, span)) for span in spans]
        yield stretch, found


def marked_uses(
    source: Source, options: ReadOptions = ReadOptions(), language: str = "en"
) -> Iterator[tuple[Lemma, Instance]]:
    """Every target that the source marks, under the file's own id where it has one."""
    found = None
    for passage in _read(source, options, language, Reader.__iter__):
        if mark := passage.mark:
            found = instance(passage, mark[:2])
            words = (lemmatize(word, language) for word in tokenize(found.form))
            yield mark.lemma or Lemma(" ".join(words)), replace(found, id=mark.id or found.id)
    if found is None:
        raise InputError(
            f"{source!s:.200} marks no targets; give SemEval or Senseval XML, a uses.csv, "
            "or a table with the columns lemma, context, start and end."
        )


class _Candidates:
    """Picks the few matchers, of what may be thousands, that a sentence gives any work."""

    def __init__(self, matchers: list[Matcher], language: str) -> None:
        self.matchers, self.language = matchers, language
        self.always = {place for place, matcher in enumerate(matchers) if matcher.wildcards}
        self.places = defaultdict(list)
        for place, matcher in enumerate(matchers):
            for clue in matcher.openers | matcher.lemmas:
                self.places[clue].append(place)

    def of(self, passage: Passage) -> list[Matcher]:
        clues = {*tokenize(passage.text, self.language), *(each.lemma for each in passage.tokens)}
        for verb, particle in passage.particles:
            clues |= {f"{verb.lemma} {particle.lemma}", particle.lemma + verb.lemma}
        if passage.mark and passage.mark.lemma:
            clues.add(fold(passage.mark.lemma.text))
        places = self.always.union(*(self.places[clue] for clue in clues & self.places.keys()))
        return [self.matchers[place] for place in sorted(places)]


def _read(
    source: Source, options: ReadOptions, language: str, how: Callable[[Reader], Iterator[Item]]
) -> Iterator[Item]:
    key = sources.locate(source)[0] if sources.is_path(source) else ""
    reader = Reader(source, key, options, language)
    yield from how(reader)
    if key and (remarks := reader.summary.remarks()):
        log.info(remarks)
