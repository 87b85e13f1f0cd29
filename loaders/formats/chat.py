"""CHAT transcripts, as in CHILDES and TalkBank: the speakers' lines, without their codes."""

import re
from collections.abc import Iterator

from wsigraph.loaders.reading import limits
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".cha",)
SIGNATURE = re.compile(r"(?i)@(?:UTF8|Begin)\s*")
SPEAKER = re.compile(r"\*[A-Z\d]{2,7}:\s")
PROPERTIES = ("date", "languages", "participants", "location", "situation", "types")
# Each pattern with what stands in its place, in the order in which they apply.
CODES = [
    (r"\x15[^\x15]*\x15|•[^•]*•", " "),  # a link to the recording
    (r"(?<!\S)\S++ +\[::? ([^\[\]]*)\]", r"\1"),  # gonna [: going to]
    (r"\[[^\[\]]*\]|\([\d:]*\.+\d*\)", " "),  # comments, retracings and pauses
    (r"(?<!\S)\+[^\w\s]*?([.?!]?)(?!\S)", r"\1"),  # linkers and terminators, such as +...
    (r"(?<![^\s<])(?:&[^\s>]*|0[^\d\s>]*|(?:xxx|yyy|www)\b)", " "),  # noises, and no words
    (r"[@$][\w:$-]+|↫[^↫]*↫|[<>()^ˈˌ↑↓⌈⌉⌊⌋°∆∇≈≋⇗↗→↘⇘]|(?<=\w)[:+]", ""),  # marks on a word
    (r"[_‡„]", " "),
    (r"(?<=\S) +(?=[.,?!](?!\S))", ""),
]
PATTERNS = [(re.compile(pattern), replacement) for pattern, replacement in CODES]


def recognises(file: File) -> bool:
    """By its first line or, in an excerpt, by its tiers."""
    if any(map(SIGNATURE.fullmatch, file.top[:1])):
        return True
    are_tiers = all(line.startswith(("@", "*", "%", "\t")) for line in file.top)
    return are_tiers and any(map(SPEAKER.match, file.top))


def read(file: File) -> Iterator[Passage]:
    fields: dict[str, str] = {}
    source, position, count = None, 0, 0
    for tier in _tiers(file):
        label, _, content = tier.partition(":")
        if label.startswith("@") and (name := label[1:].lower()) in PROPERTIES:
            fields[name] = content
            source = None if name == "date" else source  # a diary has a document for each day
        elif label.startswith("*") and (text := _spoken(content)):
            if source is None:
                count += 1
                source = document(inside(file.name, count) if count > 1 else file.name, fields)
                position = 0
            yield Passage(source, text, position)
            position += len(text) + 1


def _tiers(file: File) -> Iterator[str]:
    """Each header, speaker's line and annotation, with the lines that continue it."""
    lines: list[str] = []
    size = 0
    for line in file.lines():
        if line.startswith(("@", "*", "%")):
            yield "".join(lines)
            lines, size = [], 0
        limits.check_record(size := size + len(line), file.name)
        lines.append(line)
    yield "".join(lines)


def _spoken(line: str) -> str:
    text = " ".join(line.split())
    for pattern, replacement in PATTERNS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split()) if any(map(str.isalnum, text)) else ""
