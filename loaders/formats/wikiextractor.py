"""Running text between `<doc …>` and `</doc>` lines, as WikiExtractor writes it."""

import html
import re
from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

START = re.compile(r"(?i)\s*<doc(\s[^=]*+=.*)>\s*")
END = re.compile(r"(?i)\s*</doc>\s*")
TAG = re.compile(r"</?[A-Za-z][^<>]{0,2000}>|__[A-Z]+__")  # links, and what the extractor missed


def recognises(file: File) -> bool:
    """Other XML has a <doc> too, but goes on with an element."""
    if not file.top or not START.fullmatch(file.top[0]):
        return False
    lines = [line for line in file.top if not (START.fullmatch(line) or END.fullmatch(line))]
    return sum(line.lstrip().startswith("<") for line in lines) <= len(lines) / 4


def read(file: File) -> Iterator[Passage]:
    source, position, count, title = Document(file.name), 0, 0, ""
    for line in file.lines():
        if start := START.fullmatch(line):
            fields = markup.written_attributes(start[1])
            count += 1
            source = document(inside(file.name, fields.get("id") or count), fields)
            position, title = 0, fields.get("title", "").strip()
            continue
        text = TAG.sub("", html.unescape(line)).strip()
        if text and (position or text != title):  # the first line repeats the title
            yield Passage(source, text, position)
            position += len(text) + 1
