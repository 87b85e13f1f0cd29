"""JSON Lines, or one JSON array, of objects or of strings."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".jsonl", ".ndjson", ".json")
FIRST_KEY = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def recognises(file: File) -> bool:
    return bool(FIRST_KEY.match(file.head))


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    for value in _values(file):
        if not (value and isinstance(value, dict)):
            yield {"text": value if isinstance(value, str) else None}
            continue
        groups = {
            key: value.pop(key) for key in ("meta", "metadata") if type(value.get(key)) is dict
        }
        yield {key: cell for group in (*groups.values(), value) for key, cell in group.items()}


def _values(file: File) -> Iterator[Any]:
    if file.head.lstrip().startswith("["):
        yield from _parse(file.whole(), 1, file)
    else:
        for number, line in enumerate(file.lines(), 1):
            if line.startswith(("//", "```")):
                file.summary.skip("comment lines", f"line {number} of {file.name}")
            elif not line.isspace():
                yield _parse(line.rstrip(), number, file)


def _parse(text: str, line: int, file: File) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        problem = getattr(error, "msg", "too deep or too long a value")
        raise InputError(
            f"Line {line} of {file.name} is not JSON ({problem}); "
            "put one whole object on each line, and nothing else."
        ) from None
