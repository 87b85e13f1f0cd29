"""Instances straight from a source, with no index and in bounded memory."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import log
from wsigraph.loaders.matching.matcher import Matcher, instance
from wsigraph.loaders.reading import sources
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.reader import Reader
from wsigraph.loaders.reading.sources import Source
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import fold, tokenize


def find_uses(
    source: Source,
    lemmas: Sequence[Lemma],
    options: ReadOptions = ReadOptions(),
    language: str = "en",
    variants: Mapping[Lemma, Sequence[str]] = {},
) -> Iterator[tuple[Lemma, Instance]]:
    """Every use of the lemmas, repeats included, sentence by sentence."""
    matchers = [Matcher(one, language, variants.get(one, ()), options.tagger) for one in lemmas]
    places = defaultdict(list)
    for place, matcher in enumerate(matchers):
        for clue in matcher.openers | matcher.spellings:
            places[clue].append(place)
    for passage in _sentences(source, options, language):
        clues = {*tokenize(passage.text), *(token.lemma for token in passage.tokens)}
        if passage.mark and passage.mark.lemma:
            clues.add(fold(passage.mark.lemma.text))
        for place in sorted({place for clue in clues & places.keys() for place in places[clue]}):
            passage, spans = matchers[place].search(passage)
            yield from ((lemmas[place], instance(passage, span)) for span in spans)


def marked_uses(
    source: Source, options: ReadOptions = ReadOptions(), language: str = "en"
) -> Iterator[tuple[Lemma, Instance]]:
    """Every target that the source marks, under the file's own id where it has one."""
    found = None
    for passage in _sentences(source, options, language):
        if mark := passage.mark:
            found = instance(passage, mark[:2])
            words = (lemmatize(word, language) for word in tokenize(found.form))
            yield mark.lemma or Lemma(" ".join(words)), replace(found, id=mark.id or found.id)
    if found is None:
        raise InputError(
            f"{source!s:.200} marks no targets; give SemEval or Senseval XML, a uses.csv, "
            "or a table with the columns lemma, context, start and end."
        )


def _sentences(source: Source, options: ReadOptions, language: str) -> Iterator[Passage]:
    key = sources.locate(source)[0] if sources.is_path(source) else ""
    reader = Reader(source, key, options, language)
    yield from reader
    if key and (remarks := reader.summary.remarks()):
        log.info(remarks)
