"""Keeps columns, tags and markup from being read as prose without a word.

What is plainly structure is refused. What prose may have too is read, and noted.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import tags
from wsigraph.loaders.reading.files import File

SAMPLE = 120  # lines looked at, spread over the file's head
WIDTH = 400  # characters of each
MOST = 0.75
MARKDOWN = (".md", ".markdown", ".rmd", ".rst")

SEPARATORS = {
    "tabs": re.compile(r"\t+"),
    "bars": re.compile(r"\|"),
    "semicolons": re.compile(r";(?=\S)"),
    "commas": re.compile(r",(?!\s|\d{3}\b|[\"'’”]\s|[\"'’”]?$)"),
}
QUOTED_CELL = re.compile(r'(?:^|(?<=[,;|]))"[^"]*(?:""[^"]*)*"(?=[,;|]|$)')
# Before a tab in prose: a bullet, a paragraph's number, or a speaker.
LEAD = re.compile(r"[^\w\t]{1,2}|\(?\w{1,4}[.)]|[\d.:]*\d[.:]\d+|[^\t]{1,30}:")
TAGGED = re.compile(r"[^\s/]+?(?:[/_|\\#^+=@~]|\[|<|\()([A-Za-z][\w$:.+-]{0,11})[\])>]?(?:\W\S*)?")
TREE = re.compile(
    r"\((?:[^\s()]+ ?(?:\(|$)|(?:S|[NVP]P|SBAR)\b|[^\s()]+(?: [^\s()]+){1,2}\)+ ?(?:\(|$)| ?\(|$)"
)
HEADING = re.compile(r"#+ \w|```")  # in Markdown, which may open with HTML
ELEMENT = re.compile(
    r"<(?!(?i:unk)>|\w+://|[\w.+-]+@)[/$]?"  # but not <unk>, or an address
    r"(?:[A-Za-z#][^<>\s]*+(?: ?/| [\w:.-]+=[^<>]*)?|[wA-Z] [A-Z\d][^<>]*)>"
)
SURE_ELEMENT = re.compile(r"</[A-Za-z][\w:.-]*>|<[\w:.-]+ [\w:.-]+=[^<>]*>|<w [A-Z]\w+>")
# What a file of another kind begins with.
SIGNATURES = {
    "RTF": re.compile(r"\{\\rtf"),
    "LaTeX": re.compile(r"\\documentclass"),
    "XML": re.compile(r"(?i)<\?xml |<!DOCTYPE "),
    "a Praat TextGrid": re.compile(r'File type = "ooTextFile'),
    "JSON": re.compile(r'\[[\s\[]*"[^"]*",|[\[{]$'),
}
# Each begins with a fixed character, which is far quicker to search for. A line begins with \n.
CODES = [
    ("wiki markup", re.compile(r"\[\[[^\[\]\n]+\]\]")),
    ("wiki markup", re.compile(r"\{\{\w")),
    ("LaTeX commands", re.compile(r"\\[a-z]{2,}\{")),
    ("character entities", re.compile(r"&(?:[a-z]{2,6}|#\d+);")),
    ("time codes", re.compile(r"\n(?:[\[(]?\d\d?:\d\d:\d\d|\{\d+\}\{\d+\}|\d+\.\d+ \d+\.\d+ )")),
    ("labels", re.compile(r"\n(?:__label__|#\d+:)")),
    ("transcription tiers", re.compile(r"\n(?:[*%][A-Za-z]{3}:\s|\\[a-z]{2,3} )")),
]

AS_TABLE = (
    "give `format=csv` and the text's column, by name or number, with `text_column=` "
    "(for a concordance, `left_column=`, `key_column=` and `right_column=`)"
)
AS_VERTICAL = "give `format=vertical`, with tabs between any columns"
AS_TAGGED = "give `format=tagged`, with each word written as word/TAG or word_TAG"
AS_MARKUP = "give `format=html` or, for XML, `format=tei`"
AS_TEXT = "save it as plain text"


class Sighting(NamedTuple):
    """Structure that was seen in `line`. If it `is_plain`, the file cannot be prose."""

    what: str
    remedy: str
    line: str
    is_plain: bool


def check(file: File) -> None:
    """Refuse or note a file that is about to be read as prose, if it has structure."""
    lines = _sample(file.head.split("\n"))
    searches = (_signatures, _markup, _columns, _tagged_words, _trees, _token_rows, _codes)
    sightings = [sighting for search in searches for sighting in search(lines)]
    if not sightings:
        return
    seen = max(sightings, key=lambda sighting: sighting.is_plain)
    if seen.is_plain and file.suffix not in MARKDOWN:
        raise InputError(
            f"{file.name} seems to hold {seen.what}, as in {seen.line[:60]!r}; {seen.remedy}, "
            "or give `format=text` to read it as prose all the same."
        )
    file.summary.note(f"Files read as prose in spite of {seen.what} ({seen.remedy})", file.name)


def check_cells(texts: list[str], file: File) -> None:
    """Note a table whose texts have tags or markup, which become part of their sentences."""
    lines = _sample(texts)
    for seen in (*_markup(lines), *_tagged_words(lines)):
        cause = f"Tables whose text is read as prose in spite of {seen.what}"
        file.summary.note(cause, file.name or "in memory")


def _sample(lines: list[str]) -> list[str]:
    lines = [line for line in lines if line and not line.isspace()]
    step = len(lines) // SAMPLE + 1
    return [line[:WIDTH].strip() for line in lines[::step]]


def _signatures(lines: list[str]) -> Iterator[Sighting]:
    for what, signature in SIGNATURES.items():
        if lines and signature.match(lines[0]):
            remedy = {"XML": AS_MARKUP, "JSON": "give `format=jsonl`"}.get(what, AS_TEXT)
            yield Sighting(what, remedy, lines[0], is_plain=True)


def _markup(lines: list[str]) -> Iterator[Sighting]:
    marked = [line for line in lines if "<" in line and ELEMENT.search(line)]
    # Prose about markup has tags inside its lines. Marked-up text has them around its lines.
    sure = [line for line in marked if SURE_ELEMENT.search(line) and line.startswith("<")]
    is_enclosed = bool(sure) and lines[0].startswith("<") and lines[0] in marked
    is_enclosed = is_enclosed and not any(map(HEADING.match, lines))
    if is_enclosed or len(sure) > max(1, len(lines) / 3):
        yield Sighting("markup", AS_MARKUP, sure[0], is_plain=True)
    elif len(marked) > len(lines) / 50:
        yield Sighting("markup", AS_MARKUP, marked[0], is_plain=False)


def _columns(lines: list[str]) -> Iterator[Sighting]:
    text = "\n".join(lines)
    for name, separator in SEPARATORS.items():
        if len(separator.findall(text)) < len(lines) / 4:
            continue
        rows = {line: separator.split(QUOTED_CELL.sub("x", line)) for line in lines}
        split = [line for line in lines if len(rows[line]) > 1 + _has_lead(rows[line], name)]
        if not split:
            continue
        width, count = Counter(len(rows[line]) for line in split).most_common(1)[0]
        count = len(split) if name == "tabs" else count
        is_regular = count >= max(2, MOST * len(lines))
        if name == "tabs":
            is_dialogue = width == 2 and all(_is_speech(*rows[line][:2]) for line in split)
            is_plain = is_regular and not is_dialogue
        else:
            is_drawn = split[0].startswith("|")  # a table in Markdown
            is_plain = is_regular and not is_drawn and _has_short_column(rows, split)
        if is_plain or (name == "tabs" and count > len(lines) / 4):
            remedy = AS_VERTICAL if _is_one_word(rows, split) else AS_TABLE
            yield Sighting(f"columns with {name} between them", remedy, split[0], is_plain)


def _has_lead(cells: list[str], separator: str) -> bool:
    return separator == "tabs" and bool(LEAD.fullmatch(cells[0].strip()))


def _is_speech(speaker: str, words: str) -> bool:
    names = speaker.split()
    is_name = len(names) <= 3 and all(name[0].isupper() for name in names)
    return is_name and not any(map(str.isdigit, speaker)) and not words.strip().isalnum()


def _has_short_column(rows: dict[str, list[str]], lines: list[str]) -> bool:
    """Whether an outer column has ids, years or labels, unlike clauses with no space between."""
    for place in (0, -1):
        cells = [rows[line][place].strip() for line in lines]
        if sum(cell.isascii() and " " not in cell for cell in cells) >= MOST * len(cells):
            return True
    return False


def _is_one_word(rows: dict[str, list[str]], lines: list[str]) -> bool:
    return not any(" " in cell.strip() for line in lines for cell in rows[line])


def _tagged_words(lines: list[str]) -> Iterator[Sighting]:
    words = [word for line in lines[:: len(lines) // 12 + 1] for word in line.split()[:12]]
    if sum(map(str.isalpha, words)) > len(words) / 4:
        return
    words = [word for word in words if any(map(str.isalpha, word))]
    found = [tag[1] for word in words if not word.isalpha() and (tag := TAGGED.fullmatch(word))]
    if len(found) >= max(4, MOST * len(words)):
        are_tags = tags.are_tags(found) or all(tag[:2].isupper() for tag in found)
        if are_tags or len(set(found)) < len(found) / 3:
            yield Sighting("a tag on each word", AS_TAGGED, lines[len(lines) // 2], are_tags)


def _trees(lines: list[str]) -> Iterator[Sighting]:
    branches = [line for line in lines if line.startswith("(") and TREE.match(line)]
    if len(branches) > len(lines) / 3 and any("))" in line for line in lines):
        yield Sighting("syntax trees", AS_TEXT, branches[0], is_plain=True)


def _token_rows(lines: list[str]) -> Iterator[Sighting]:
    rows = [line.split(maxsplit=12) for line in lines]
    if len(rows) < 4:
        return
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if count >= MOST * len(rows) and width <= 12:
        columns = zip(*(row for row in rows if len(row) == width), strict=True)
        if any(map(_is_tag_column, list(columns)[1:])):
            yield Sighting("a word and its tags on each line", AS_VERTICAL, lines[0], is_plain=True)
        elif width == 1 and sum(row[0] in ",." for row in rows) > len(rows) / 50:
            yield Sighting("a word on each line", AS_VERTICAL, lines[0], is_plain=True)


def _is_tag_column(cells: tuple[str, ...]) -> bool:
    entities = sum(cell == "O" or cell.startswith(("B-", "I-")) for cell in cells)
    return entities > MOST * len(cells) or (tags.are_tags(cells) and len(set(cells)) > 1)


def _codes(lines: list[str]) -> Iterator[Sighting]:
    text = "\n" + "\n".join(lines)
    for what, code in CODES:
        found = code.findall(text)
        if len(found) > max(1, len(lines) / 10):
            yield Sighting(what, AS_TEXT, found[0], is_plain=False)
