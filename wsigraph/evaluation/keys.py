"""SemEval key files: a line per instance, `lemma instance-id sense/weight sense/weight ...`."""

import math
from collections.abc import Iterable, Sequence
from itertools import takewhile
from os import PathLike
from pathlib import Path

import numpy as np

from wsigraph.core.errors import InputError
from wsigraph.core.folders import replacing
from wsigraph.core.progress import log

Labels = dict[str, float]  # weights by sense; the largest is 1, and the first is the hard label
Labelling = dict[str, Labels]  # by instance id
Key = dict[str, Labelling]  # by lemma


def read_key(path: str | PathLike[str]) -> Key:
    """Read a key as the official programs of SemEval-2013 Task 13 do."""
    key: Key = {}
    skipped, repeated = [], []
    for number, line in enumerate(_lines(Path(path)), 1):
        try:
            fields = list(takewhile(_is_data, line.decode("utf-8-sig").split()))
            if len(fields) >= 3:
                labelling = key.setdefault(fields[0], {})
                if fields[1] in labelling:
                    repeated.append(number)
                labelling[fields[1]] = _labels(fields[2:])
            elif fields:
                skipped.append(number)
        except UnicodeDecodeError:
            raise InputError(f"{path}, line {number}: not UTF-8 text; save it as UTF-8.") from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}.") from None
    if not key:
        raise InputError(
            f"{path}, line {min(skipped, default=1)}: no line has a label; "
            "write each as `lemma instance-id sense`, with spaces between the fields."
        )
    for lines, problem in (skipped, "have no label"), (repeated, "replace an earlier one"):
        if lines:
            log.warning("%s: %d line(s) %s, from line %d on.", path, len(lines), problem, lines[0])
    return key


def _lines(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}; give a key file.") from None


def _is_data(field: str) -> bool:
    return not field.startswith("!!")


def _labels(fields: Sequence[str]) -> Labels:
    """Weights count only if every label has one and no sense repeats."""
    weights = dict(map(_label, fields))
    given = {sense: weight for sense, weight in weights.items() if weight is not None}
    if len(given) < len(fields):
        return dict.fromkeys(weights, 1.0)
    if not (largest := max(given.values())):
        raise ValueError("every weight is 0; give one sense a weight above 0")
    return {sense: weight / largest for sense, weight in given.items()}


def _label(field: str) -> tuple[str, float | None]:
    sense, slash, weight = field.partition("/")
    if not slash:
        return sense, None
    try:
        if sense and 0 <= float(weight) < math.inf:
            return sense, float(weight)
    except ValueError:
        pass
    raise ValueError(
        f"{field[:60]!r} is not a label; write `sense` or `sense/weight`, "
        "with a weight of 0 or more such as 0.5"
    )


def labelling(
    ids: Iterable[str], memberships: np.ndarray, senses: Sequence[str] | None = None
) -> Labelling:
    """Each instance's senses, the best first, from a matrix of instances by senses.

    Weights are rounded as in a file, so that a key scores the same before and after it is written.
    """
    names = senses or [f"s{column + 1}" for column in range(memberships.shape[1])]
    order = np.argsort(-memberships, axis=1, kind="stable")
    return {
        id: {
            names[column]: weight
            for column in columns
            if (weight := round(float(row[column] / row[columns[0]]), 6))
        }
        for id, row, columns in zip(ids, memberships, order, strict=True)
        if row.any()
    }


def write_key(key: Key, path: str | PathLike[str]) -> None:
    """Write a key that the official programs accept. Spaces in a field become underscores."""
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for lemma, instances in key.items():
            for id, labels in instances.items():
                weighted = (f"{sense.replace('/', '_')}/{w:g}" for sense, w in labels.items())
                print(*("_".join(field.split()) for field in (lemma, id, *weighted)), file=file)
