"""The word, lemma and part-of-speech files of COCA, COHA and their relatives.

Those are the last three columns. Before them may stand the text's number and the token's.
"""

import re
from collections.abc import Iterator

from wsigraph.loaders.formats import coca
from wsigraph.loaders.reading import tags
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

HEADER = re.compile(r"(?i)(?:\w*id\t)*word\tlemma\tpos\s*")
CLAWS_NOUN = re.compile(r"nn[12]\b")


def recognises(file: File) -> bool:
    if not file.top or "\t" not in "".join(file.top[:3]):
        return False
    rows = [_cells(line) for line in file.top if not HEADER.fullmatch(line)]
    tokens = [row for row in rows if len(row) >= 3 and all(map(str.isdecimal, row[:-3]))]
    last = [row[-1] for row in tokens]
    if len(tokens) < 0.6 * len(rows) or not tags.are_tags(last):
        return False
    has_id = bool(coca.TEXT_ID.fullmatch(rows[0][0]) or HEADER.fullmatch(file.top[0]))
    return has_id or len(tokens[0]) == 5 or any(map(CLAWS_NOUN.match, last))


def read(file: File) -> Iterator[Passage]:
    return tags.passages(file.name, _pieces(file), ends_at_stops=True)


def _pieces(file: File) -> Iterator[tags.Piece]:
    numbers = next((len(row) - 3 for row in map(_cells, file.top) if len(row) >= 3), 0)
    current = ""
    for line in file.lines():
        if line.isspace() or HEADER.fullmatch(line):
            continue
        if "\t" not in line and " " in line.strip():
            file.summary.skip("lines that are not a word and its tags", file.name)
            continue
        cells = [*_cells(line), *[""] * (numbers + 2)]  # a blank lemma and tag may be cut off
        form, lemma, tag = cells[numbers : numbers + 3]
        announced = coca.TEXT_ID.fullmatch(form)
        id = cells[0] if numbers == 2 else announced[1] if announced else current
        if id != current:
            yield coca.text_document(file, current := id)
        if announced or coca.BREAK.fullmatch(form) or form == "@":
            yield tags.END
        else:
            yield tags.Word(form, lemma or "_", tag)


def _cells(line: str) -> list[str]:
    return [cell.strip(" \0") for cell in line.rstrip().split("\t")]
