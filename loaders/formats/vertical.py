"""Vertical text, as for CWB and Sketch Engine: a token on each line, among structure tags."""

import html
import re
from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import tags
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.sentences import LONGEST

STRUCTURE = re.compile(r"\s*<(/?[\w:.?!-]+)([^\t]*)>\s*$")
ATTRIBUTE = re.compile(r"""(?<!\S)([\w:.-]+)=(?:"([^"]*)"|'([^']*)')""")
DOCUMENTS = ("doc", "text")
BOUNDARIES = frozenset(["s", "sentence", "p", "paragraph", "head", "u", *DOCUMENTS])
STOPS = frozenset(".!?")


def recognises(file: File) -> bool:
    """By its name, or by its lines of a word and its tags inside a <doc>, <text> or <s>."""
    if file.suffix in (".vert", ".vrt", ".vertical"):
        return True
    if not re.match(r"\s*(<\?xml.*\s*)?<(corpus|doc|text|s|p)[ >]", file.head):
        return False
    rows = _sample(file)
    return sum(len(row) > 1 and " " not in row[0] and bool(row[0]) for row in rows) > len(rows) / 2


def read(file: File) -> Iterator[Passage]:
    position, current = 0, None
    for source, words in _sentences(file):
        position, current = position if source is current else 0, source
        for passage in tags.sentence(source, words, position):
            position += len(passage.text) + 1
            yield passage


def _sentences(file: File) -> Iterator[tuple[Document, list[tags.Word]]]:
    lemma, tag = _columns(_sample(file))
    has_sentences = bool(re.search(r"<(s|sentence)[ >]", file.head))
    source, count, glued = Document(file.name), 0, False
    words: list[tags.Word] = []
    for line in file.lines():
        structure = STRUCTURE.match(line)
        name = structure[1] if structure else ""
        stopped = not (has_sentences or glued or structure) and words and words[-1].form in STOPS
        if stopped or name.lstrip("/") in BOUNDARIES or line.isspace() or len(words) > LONGEST:
            yield source, words
            words = []
        if structure and name in DOCUMENTS:
            count += 1
            fields = {k: html.unescape(a or b) for k, a, b in ATTRIBUTE.findall(structure[2])}
            source = document(inside(file.name, fields.get("id") or count), fields)
        elif not structure and not line.isspace():
            row = dict(enumerate(map(_unescaped, line.strip().split("\t"))))
            words.append(tags.Word(row[0], _bare(row.get(lemma, "")), row.get(tag, ""), glued))
        glued = name == "g" or (glued and bool(structure))
    yield source, words


def _sample(file: File) -> list[list[str]]:
    lines = file.head.split("\n", 3000)[:3000]
    return [line.split("\t") for line in lines if line.strip() and not STRUCTURE.match(line)]


def _columns(rows: list[list[str]]) -> tuple[int, int]:
    """The column of lemmas and that of tags, or -1. No standard fixes their order."""
    rows = [row for row in rows if row[0].isalpha()]
    width = max(map(len, rows), default=1)
    columns = {n: [(row[0], row[n]) for row in rows if n < len(row)] for n in range(1, width)[:20]}
    alike = {
        n: sum(form[:2].lower() == cell[:2].lower() and not cell.isupper() for form, cell in pairs)
        for n, pairs in columns.items()
    }
    lemmas = [n for n in columns if alike[n] > len(rows) / 2]
    tagged = {
        n: sum(tags.part_of_speech(cell) in ("n", "v") for _, cell in pairs)
        for n, pairs in columns.items()
        if n not in lemmas
    }
    # A column of lower-cased forms resembles the words even more than the lemmas do.
    lemmas.sort(key=lambda n: all(form.lower() == cell.lower() for form, cell in columns[n]))
    return next(iter(lemmas), -1), next((n for n in tagged if tagged[n] > len(rows) / 10), -1)


def _unescaped(cell: str) -> str:
    return html.unescape(cell) if cell.endswith(";") else cell


def _bare(lemma: str) -> str:
    """Sketch Engine's `bank-n` without its part of speech."""
    return lemma[:-2] if len(lemma) > 2 and lemma[-2] == "-" and lemma[-1].islower() else lemma
