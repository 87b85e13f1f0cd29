"""CoNLL-U. Each `# newdoc` begins a document, whose `# meta::` comments are its properties."""

import re
from collections.abc import Iterator
from itertools import groupby

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import limits, tags
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

FIRST_TOKEN = re.compile(r"(?:#.*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}\n")
OF_SENTENCES = re.compile("sent_id|text.*|newpar.*|global.*|s_.*|translit")


def recognises(file: File) -> bool:
    return file.suffix == ".conllu" or bool(FIRST_TOKEN.match(file.head))


def read(file: File) -> Iterator[Passage]:
    source, position, count = Document(file.name), 0, 0
    for comments, rows in _sentences(file):
        if (is_new := bool(comments.keys() & {"newdoc", "newdoc id"})) or not count:
            count += 1
            part = comments.get("newdoc id", "").strip() or count
            own = (k for k in comments if not (OF_SENTENCES.fullmatch(k) or k == "newdoc id"))
            fields = {key.removeprefix("newdoc "): comments[key] for key in own}
            source, position = document(inside(file.name, part) if is_new else file.name, fields), 0
        for passage in tags.sentence(source, [*_words(rows)], position):
            position += len(passage.text) + 1
            yield passage


def _sentences(file: File) -> Iterator[tuple[dict[str, str], list[list[str]]]]:
    comments: dict[str, str] = {}
    for is_blank, lines in groupby(enumerate(file.lines(), 1), lambda line: line[1].isspace()):
        rows, size = [], 0
        for number, line in () if is_blank else lines:
            limits.check_record(size := size + len(line), file.name)
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip().removeprefix("meta::")] = value
            elif len(row := line.rstrip().split("\t")) >= 4:
                rows.append(row)
            else:
                file.summary.skip("lines that are not CoNLL-U", f"line {number} of {file.name}")
        if rows:
            yield comments, rows
            comments = {}


def _words(rows: list[list[str]]) -> Iterator[tags.Word]:
    """A multiword token is written as the text has it, unless its words spell it: do + n't."""
    rows = [row for row in rows if "." not in row[0]]  # empty nodes are not in the text
    glued, place = False, 0
    while place < len(rows):
        token = rows[place]
        first, _, last = token[0].partition("-")
        size = max(0, int(last) - int(first)) + 1 if (first + last).isdecimal() and last else 0
        parts = rows[place + 1 : place + 1 + size] or [token]
        if "".join(part[1] for part in parts) != token[1]:
            head = next((part for part in parts if tags.part_of_speech(part[3])), parts[0])
            parts = [[head[0], token[1], *head[2:]]]
        for number, (_, form, lemma, universal, *rest) in enumerate(parts):
            tag = rest[0] if universal == "_" and rest else universal
            yield tags.Word(form, lemma, tag, glued or number > 0)
        glued, place = "SpaceAfter=No" in token[-1], place + 1 + size
