"""A tagged text written out again: running text with `word#sense`, or CoNLL-U."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import regex

from wsigraph.core.instance import Lemma
from wsigraph.core.progress import log
from wsigraph.loaders.formats.conllu import COLUMNS, DECLARATION, RANGE
from wsigraph.loaders.matching.matcher import overlap
from wsigraph.loaders.matching.spelling import Span
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.verbatim import Stretch
from wsigraph.text.sentences import tidy
from wsigraph.text.tokens import WORD, fold

TOKEN = regex.compile(rf"{WORD.pattern}|\S", regex.VERSION1)
KEYS = ("Sense", "Subsense", "SenseConfidence")


class Annotation(NamedTuple):
    """A use, by its span in its sentence, and what it was tagged with."""

    span: Span
    lemma: Lemma
    sense: str
    subsense: str | None
    confidence: float


Annotated = tuple[Stretch, Sequence[Annotation]]


def running_text(tagged: Iterable[Annotated]) -> Iterator[str]:
    """The text as it was given, with `#` and the sense's id after each use."""
    for stretch, annotations in tagged:
        text = stretch.text
        if stretch.is_conllu:
            text = f"{stretch.sentence.text}\n" if stretch.sentence else ""
        ends = [(stretch.locate(*each.span)[1], each.sense) for each in annotations]
        for end, sense in sorted(ends, reverse=True):
            text = f"{text[:end]}#{sense.replace(' ', '_')}{text[end:]}"
        yield text


def conllu(tagged: Iterable[Annotated]) -> Iterator[str]:
    """Each sentence with the senses in MISC. One that came as CoNLL-U keeps all that it had."""
    numbers, columns, document = count(1), _Columns(), None
    for stretch, annotations in tagged:
        sentence = stretch.sentence
        if stretch.is_conllu:
            yield columns.annotated(stretch.text, sentence.text if sentence else "", annotations)
        elif sentence:
            if sentence.document is not document:
                document = sentence.document
                yield f"# newdoc id = {tidy(document.name)}\n"
                yield "" if document.year is None else f"# meta::year = {document.year}\n"
            head = f"# sent_id = {next(numbers)}\n# text = {sentence.text}\n"
            yield head + "".join(_rows(sentence, annotations)) + "\n"


def _rows(sentence: Passage, annotations: Sequence[Annotation]) -> Iterator[str]:
    lemmas = {token[:2]: token.lemma for token in sentence.tokens}
    lemmas |= {each.span: each.lemma.text for each in annotations}
    for number, token in enumerate(TOKEN.finditer(sentence.text), 1):
        is_glued = sentence.text[token.end() : token.end() + 1].strip()
        own = [each for each in annotations if overlap(each.span, token.span())]
        misc = _misc("SpaceAfter=No" if is_glued else "_", own)
        cells = [str(number), token[0], lemmas.get(token.span()) or "_", *"______", misc]
        yield "\t".join(cells) + "\n"


class _Columns:
    """The columns of the CoNLL-U that is passing through. It gets a MISC if it has none."""

    def __init__(self) -> None:
        self.names = list(COLUMNS)

    def annotated(self, lines: str, text: str, annotations: Sequence[Annotation]) -> str:
        table = [self._cells(line) for line in lines.replace("\r\n", "\n").split("\n")]
        words = list(self._placed([cells for cells in table if len(cells) > 1], text))
        marks: dict[int, list[Annotation]] = {}
        for each in annotations:
            rows = [row for row, (span, _) in enumerate(words) if overlap(span, each.span)]
            own = [
                row for row in rows if fold(self._get(words[row][1], "lemma")) == each.lemma.text
            ]
            for row in own or rows:
                marks.setdefault(row, []).append(each)
            if not rows:
                log.warning("No row takes %s in the sentence %.40r.", each.sense, text)
        misc = self.names.index("misc")
        for row, own_marks in marks.items():
            cells = words[row][1]
            cells[misc] = _misc(cells[misc], own_marks)
        return "\n".join("\t".join(cells) for cells in table)

    def _cells(self, line: str) -> list[str]:
        if declared := DECLARATION.match(line):
            self.names = declared[1].lower().split()
            if "misc" not in self.names:
                self.names.append("misc")
                line += " MISC"
        if not line.strip() or (line.startswith("#") and self.names[0] == "id"):
            return [line]
        cells = line.strip().split("\t")
        return cells if len(cells) == 1 else cells + ["_"] * (len(self.names) - len(cells))

    def _placed(self, rows: list[list[str]], text: str) -> Iterator[tuple[Span, list[str]]]:
        """Each word with its span. Those of a multiword token share its span."""
        span, last_part, cursor = (0, 0), 0, 0
        for cells in rows:
            id, form = self._get(cells, "id"), tidy(self._get(cells, "form"))
            if "." in id:
                continue
            if id.isdecimal() and int(id) <= last_part:
                yield span, cells
                continue
            start = max(text.find(form, cursor), cursor)
            cursor = start + len(form)
            span = start, cursor
            if parts := RANGE.fullmatch(id):
                last_part = int(parts[2])
            else:
                yield span, cells

    def _get(self, cells: list[str], name: str) -> str:
        return cells[self.names.index(name)] if name in self.names else ""


def _misc(old: str, annotations: Sequence[Annotation]) -> str:
    """The cell with these senses in place of any that it had. Several have commas between them."""
    if not annotations:
        return old
    kept = [pair for pair in old.split("|") if pair != "_" and pair.partition("=")[0] not in KEYS]
    for key, values in zip(
        KEYS, zip(*(each[2:] for each in annotations), strict=True), strict=True
    ):
        if any(value is not None for value in values):
            kept.append(f"{key}=" + ",".join("_" if each is None else str(each) for each in values))
    return "|".join(kept)
