"""Vertical text, as for CWB, Sketch Engine and TreeTagger: a token on each line."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from wsigraph.core.instance import Document
from wsigraph.loaders.formats import wlp
from wsigraph.loaders.reading import limits, markup, tags
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".vert", ".vrt", ".vertical")
STRUCTURE = re.compile(r"\s*<(/?[\w:.?!-]++)([^\t]*|\s[^=]*+=.*)>\s*$")
DECLARATION = re.compile(r"<!-- *#vrt positional-attributes:([^>]*)-->")  # as Korp writes it
ENTITY = re.compile(r"&#?\w+;")
LEMMA_WITH_LETTER = re.compile(r".+-[a-zA-Z]")  # Sketch Engine's lempos: bank-n
DOCUMENTS = ("doc", "text")
SENTENCES = ("s", "sentence")
BOUNDARIES = frozenset([*SENTENCES, "p", "paragraph", "head", "u"])
SAMPLE = 3000  # lines from which the columns are judged
WIDEST = 20  # columns looked at

Row = list[str]


class Columns(NamedTuple):
    """The place of each column, or -1. No standard fixes their order."""

    form: int
    lemma: int
    tag: int
    lemmas_end_in_letter: bool = False


def recognises(file: File) -> bool:
    """By its lines of a word and its tags, or of a word alone among structure tags."""
    if "\t" not in file.head and "<" not in file.head:
        return False
    rows = _rows(file.top)
    has_structure = len(rows) < len(file.top) and bool(STRUCTURE.match(file.top[0]))
    words = [row for row in rows if row[0] and " " not in row[0] and "</" not in row[0]]
    if len(words) <= len(rows) * 0.8:
        return False
    annotated = [row for row in words if len(row) > 1]
    if has_structure:
        is_tokenised = any(row[0] in tags.STOPS for row in words)
        return len(annotated) > len(rows) / 2 or is_tokenised
    # Without structure tags it could be any table, so the evidence must be plain.
    short = [row for row in annotated if all(cell.count(" ") < 2 for cell in row)]
    if len(short) <= len(rows) * 0.8 or wlp.recognises(file):
        return False
    tag = _columns(short).tag
    return tag >= 0 and tags.are_tags([row[tag] for row in short if tag < len(row)])


def read(file: File) -> Iterator[Passage]:
    lines = file.head.split("\n", SAMPLE)[:SAMPLE]
    names = {tag[1].lower() for tag in map(STRUCTURE.match, lines) if tag}
    has_sentences = not names.isdisjoint(SENTENCES)
    is_double_spaced = sum(not line.strip() for line in lines) > len(lines) * 0.45
    columns = _declared(file) or _columns(_rows(lines))
    pieces = _pieces(file, columns, ends_at_blanks=not (has_sentences or is_double_spaced))
    return tags.passages(file.name, pieces, ends_at_stops=not has_sentences)


def _pieces(file: File, columns: Columns, ends_at_blanks: bool) -> Iterator[tags.Piece]:
    documents = _Documents(file)
    glued = False
    for line in file.lines():
        if line.isspace():
            if ends_at_blanks:
                yield tags.END
        elif not (structure := "<" in line and STRUCTURE.match(line)):
            yield _word(line, columns, glued)
            glued = False
        else:
            name = structure[1].lower()
            glued = glued or name == "g"
            if name.lstrip("/") in documents.names:
                yield documents.after(name, markup.written_attributes(structure[2]))
            elif name.lstrip("/") in BOUNDARIES:
                yield tags.END


class _Documents:
    """The open elements that describe a document. It has the attributes of them all."""

    def __init__(self, file: File) -> None:
        self.file, self.count = file, 0
        self.open: dict[str, dict[str, str]] = {}
        self.names = {*DOCUMENTS, *self._outermost()}

    def after(self, tag: str, attributes: dict[str, str]) -> Document:
        """The document that the words after a start or end tag belong to."""
        name = tag.lstrip("/")
        while name in self.open:
            self.open.popitem()
        if tag == name:
            self.open[name] = attributes
            self.count += name != "corpus"
            limits.check_depth(len(self.open), self.file.name)
        fields = {key: value for own in self.open.values() for key, value in own.items()}
        ids = [own["id"] for name, own in self.open.items() if own.get("id") and name != "corpus"]
        if ids:
            fields["id"] = ids[0]
        return document(inside(self.file.name, "/".join(ids) or self.count), fields)

    def _outermost(self) -> list[str]:
        """The elements with attributes that the file opens with, such as <story>."""
        names = []
        for line in self.file.top:
            tag = STRUCTURE.match(line)
            if not tag or tag[1].lower() in (*BOUNDARIES, *DOCUMENTS):
                break
            if tag[1][0].isalpha() and "=" in tag[2] and not tag[2].endswith("/"):
                names.append(tag[1].lower())
        return names


def _word(line: str, columns: Columns, glued: bool) -> tags.Word:
    if "&" in line:
        line = ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    row = dict(enumerate(line.strip().split("\t")))
    lemma = row.get(columns.lemma, "").strip()
    if columns.lemmas_end_in_letter and LEMMA_WITH_LETTER.fullmatch(lemma):
        lemma = lemma[:-2]
    return tags.Word(row.get(columns.form, ""), lemma, row.get(columns.tag, ""), glued)


def _rows(lines: list[str]) -> list[Row]:
    tokens = (line for line in lines if line.strip() and not STRUCTURE.match(line))
    return [line.rstrip().lstrip(" ").split("\t", WIDEST) for line in tokens]


def _declared(file: File) -> Columns | None:
    if not (declaration := DECLARATION.search(file.head)):
        return None
    places = {name: place for place, name in enumerate(declaration[1].split())}
    return Columns(places.get("word", 0), places.get("lemma", -1), places.get("pos", -1))


def _columns(rows: list[Row]) -> Columns:
    form = 0
    while rows and all(len(row) > form + 1 and row[form].isdecimal() for row in rows):
        form += 1  # past the tokens' numbers
    rows = [row for row in rows if row[form][:1].isalpha()]
    width = max(map(len, rows), default=0)
    pairs = {
        place: [(row[form], row[place].strip()) for row in rows if place < len(row)]
        for place in range(form + 1, width)
    }
    alike = [place for place in pairs if sum(map(_are_alike, pairs[place])) > len(rows) / 2]
    # A column of lower-cased forms resembles the words even more than the lemmas do.
    alike.sort(key=lambda place: all(word.lower() == cell.lower() for word, cell in pairs[place]))
    tagged = [
        place
        for place in pairs
        if place not in alike and sum(map(_is_noun_or_verb, pairs[place])) > len(rows) / 10
    ]
    lemma, tag = next(iter(alike), -1), next(iter(tagged), -1)
    with_letter = sum(map(_has_added_letter, pairs.get(lemma, [])))
    return Columns(form, lemma, tag, lemmas_end_in_letter=with_letter > len(rows) / 2)


def _are_alike(pair: tuple[str, str]) -> bool:
    word, cell = pair
    return word[:2].lower() == cell[:2].lower() and (word.isupper() or not cell.isupper())


def _is_noun_or_verb(pair: tuple[str, str]) -> bool:
    return tags.part_of_speech(pair[1]) in ("n", "v")


def _has_added_letter(pair: tuple[str, str]) -> bool:
    word, cell = pair
    return word.lower() != cell.lower() and bool(LEMMA_WITH_LETTER.fullmatch(cell))
