"""The contexts of the SemEval induction tasks: 2013's with offsets, and 2010's without."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from wsigraph.core.instance import Lemma
from wsigraph.loaders.matching.matcher import Matcher, Span
from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage, marked
from wsigraph.loaders.reading.tags import headword
from wsigraph.text.tokens import WORD, fold

ROOT_2010 = re.compile(r"(.+\.[nvjar])\.(?:test|train)")


def recognises(file: File) -> bool:
    return (root := markup.root(file)) == "instances" or bool(ROOT_2010.fullmatch(root))


def read(file: File) -> Iterator[Passage]:
    for element in markup.records(file, lambda element: len([*element.iterancestors()]) == 1):
        root = element.getparent()
        fields = markup.attributes(root) | markup.attributes(element)
        id = fields.pop("id", markup.name(element))
        spelling = fields.pop("lemma", markup.name(root).rpartition(".")[0])
        lemma = headword(spelling, fields.pop("partOfSpeech", ""))
        name, text = inside(file.name, id), markup.text(element)
        if lemma is None or not WORD.search(text):
            file.summary.skip("instances with no lemma or no text", name)
        else:
            start, end = _given(text, fields) or _located(element, lemma, name, file)
            yield marked(document(name, fields), text, start, end, lemma, id)


def _given(text: str, fields: dict[str, str]) -> Span | None:
    """The offsets, moved to the nearest copy of the token if re-saving has shifted them."""
    start, end, token = (fields.pop(key, "") for key in ("tokenStart", "tokenEnd", "token"))
    if not (start.isdecimal() and end.isdecimal()):
        return None
    token = token.strip() or text[int(start) : int(end)].strip()
    copies = (copy.span() for copy in re.finditer(re.escape(token), text) if token)
    return min(copies, key=lambda span: abs(span[0] - int(start)), default=None)


def _located(element: markup.Element, lemma: Lemma, name: str, file: File) -> Span:
    """The first form of the lemma, in the <TargetSentence> if it has one."""
    text, sentence = markup.text(element), element.find("{*}TargetSentence")
    first = 0 if sentence is None else len(markup.text_before(sentence, element))
    last = len(text) if sentence is None else first + len(markup.text(sentence))
    spans = Matcher(lemma, file.language).written(text)
    if inner := [span for span in spans if first <= span[0] < last]:
        return inner[0]
    file.summary.note("Targets taken to be the word most like their lemma", name)
    words = list(WORD.finditer(text, first, last)) or list(WORD.finditer(text))
    return max(words, key=lambda w: SequenceMatcher(None, fold(w[0]), lemma.text).ratio()).span()
