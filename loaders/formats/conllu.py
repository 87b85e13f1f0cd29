"""CoNLL-U and CoNLL-U Plus.

Each `# newdoc` begins a document, whose `# meta::` comments are its properties.
"""

import re
from collections.abc import Iterator

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document
from wsigraph.loaders.reading import limits, tags, verb_particles
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".conllu", ".conllup", ".cupt")
COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
DECLARATION = re.compile(r"(?i)\s*#\s*global\.columns\s*=(.*)")
FIRST_TOKEN = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){9}\t*")
RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
OF_SENTENCES = re.compile("(source_)?sent_id|text.*|newpar.*|global.*|s_.*|translit")
KOREAN_ENDING = re.compile("(?i)[je].+")  # the tags of particles and endings
KOREAN_PLURAL = "들"

Row = dict[str, str]


def recognises(file: File) -> bool:
    first = next((line for line in file.top if not line.startswith("#")), "")
    return bool(FIRST_TOKEN.fullmatch(first) or any(map(DECLARATION.match, file.top[:1])))


def read(file: File) -> Iterator[Passage]:
    return tags.passages(file.name, _pieces(file))


def _pieces(file: File) -> Iterator[tags.Piece]:
    count = 0
    for comments, rows in _sentences(file):
        is_new = "newdoc" in comments or "newdoc id" in comments
        if is_new or not count:
            count += 1
            part = comments.pop("newdoc id", "").strip() or count
            yield _document(inside(file.name, part) if is_new else file.name, comments)
        yield from _words(rows)
        yield tags.END


def _document(name: str, comments: dict[str, str]) -> Document:
    own = [key for key in comments if not OF_SENTENCES.fullmatch(key)]
    return document(name, {key.removeprefix("newdoc "): comments[key] for key in own})


def _sentences(file: File) -> Iterator[tuple[dict[str, str], list[Row]]]:
    """A sentence ends where the numbering starts again, since editors add and drop blank lines."""
    columns: tuple[str, ...] = COLUMNS
    comments: dict[str, str] = {}
    rows: list[Row] = []
    size, is_after_blank = 0, False
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            is_after_blank = True
            continue
        cells = line.strip().split("\t")
        is_comment = line.startswith("#") and (columns[0] == "id" or len(cells) < len(columns))
        row = {} if is_comment else dict(zip(columns, cells, strict=False))
        if rows and _begins_sentence(row, rows[-1], is_after_blank):
            yield comments, rows
            comments, rows, size = {}, [], 0
        limits.check_record(size := size + len(line), file.name)
        is_after_blank = False
        if is_comment and (declared := DECLARATION.match(line)):
            columns = _columns(declared[1], file)
        elif is_comment:
            key, _, value = line[1:].partition("=")
            key = " ".join(key.split()).removeprefix("meta::")
            comments[key.lower() if key.lower().startswith("newdoc") else key] = value
        elif "form" in row and len(row) >= min(4, len(columns)):
            rows.append(row)
        else:
            file.summary.skip("lines that are not CoNLL-U", f"line {number} of {file.name}")
    if rows:
        yield comments, rows


def _begins_sentence(row: Row, last: Row, is_after_blank: bool) -> bool:
    if "id" not in row or not row["id"][:1].isdecimal():
        return is_after_blank or not row
    is_first = row["id"].partition("-")[0] in ("1", "0.1")
    return is_first and not last["id"].startswith(("1-", "0."))


def _columns(declared: str, file: File) -> tuple[str, ...]:
    columns = tuple(declared.lower().split())
    if "form" not in columns:
        raise InputError(f"{file.name} has no FORM among its global.columns; add the words.")
    return columns


def _words(rows: list[Row]) -> Iterator[tags.Word]:
    """A multiword token is written as the text has it, unless its words spell it: do + n't."""
    rows = [row for row in rows if "." not in row.get("id", "")]  # empty nodes are not in the text
    glued, place = False, 0
    while place < len(rows):
        token = rows[place]
        span = RANGE.fullmatch(token.get("id", ""))
        size = max(0, int(span[2]) - int(span[1])) + 1 if span else 0
        parts = rows[place + 1 : place + 1 + size] or [token]
        if "".join(part["form"] for part in parts) == token["form"]:
            for number, part in enumerate(parts):
                is_glued, id = glued or number > 0, part.get("id", "")
                yield tags.Word(part["form"], *_analysis(part), is_glued, id=id, verb=_verb(part))
        else:
            first, *others = map(_analysis, parts)
            yield tags.Word(token["form"], *first, glued, tuple(others))
        glued = "spaceafter=no" in token.get("misc", "").lower()
        place += 1 + size


def _verb(row: Row) -> str:
    """The id of the verb whose particle the word is, if it is one."""
    relation = row.get("deprel", "_").lower()
    if relation == "_":
        return verb_particles.verb_by_tag(row.get("xpos", ""))
    return row.get("head", "") if relation in verb_particles.RELATIONS else ""


def _analysis(row: Row) -> tuple[str, str]:
    """A word's lemma and tag."""
    lemma, universal, own = (row.get(column, "_") for column in ("lemma", "upos", "xpos"))
    if "+" in own and own.count("+") == lemma.count("+") and not lemma.isascii():
        lemma = _korean_stem(lemma.split("+"), own.split("+")) or lemma
    return lemma, own if universal == "_" else universal


def _korean_stem(morphemes: list[str], own_tags: list[str]) -> str:
    """The lemma with its stem in one piece, where the tags show how many morphemes that takes."""
    for size, (morpheme, tag) in enumerate(zip(morphemes, own_tags, strict=True)):
        if size and (KOREAN_ENDING.fullmatch(tag) or morpheme == KOREAN_PLURAL):
            return "+".join(["".join(morphemes[:size]), *morphemes[size:]])
    return "".join(morphemes)
