"""The running text of COCA, COHA, GloWbE, NOW and their relatives.

A text begins with `##` or `@@` and its number. A run of `@` stands for words that were removed.
"""

import re
from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

TEXT_ID = re.compile(r"(?:##|@@)(\d+)(?!\S)")
HEADER = re.compile(r"(?i)textid\s+text\s*")
# Paragraphs, headings, removed words, and a broadcast's speakers and sounds.
BREAK = re.compile(r"(?<!\S)(?:(?i:</?[ph]>)|#|//|@(?:\s+@)+|@!\S*(?:\s:)?|@\(\S*)(?!\S)")
TOKENISED = re.compile(r"\s[.,?!](?!\S)")


def recognises(file: File) -> bool:
    """A heading in Markdown may begin with ## too, but no space comes before its full stops."""
    lines = [line for line in file.top[:4] if not HEADER.fullmatch(line)]
    if not lines or not TEXT_ID.match(lines[0]):
        return False
    if any(line.strip().count("\t") > 1 for line in lines):
        return False
    return lines[0].startswith("@@") or any(map(TOKENISED.search, file.top))


def read(file: File) -> Iterator[Passage]:
    source, position = Document(file.name), 0
    for line in file.lines():
        if announced := TEXT_ID.match(line):
            source, position = text_document(file, announced[1]), 0
            line = line[announced.end() :]
        elif HEADER.fullmatch(line):
            continue
        for text in filter(None, map(str.strip, BREAK.split(line))):
            yield Passage(source, text, position)
            position += len(text) + 1


def text_document(file: File, id: str) -> Document:
    """The `id` is what the corpus's table of sources calls textID."""
    return document(inside(file.name, id), {"id": id})
