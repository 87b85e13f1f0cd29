"""Compare wsigraph's measures with recorded outputs of the official SemEval programs.

    python -m benchmarks.scorer FOLDER

FOLDER holds key files and `expected.tsv`, as tests/evaluation/vectors does.
"""

import csv
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wsigraph.evaluation.keys import read_key
from wsigraph.evaluation.scores import score

TOLERANCE = 1e-6
NAMES = {"fuzzy_bcubed": "fbc", "fuzzy_nmi": "fnmi"}
SUFFIXES = {"score": "", "precision": "_precision", "recall": "_recall"}


def differences(folder: Path) -> Iterator[tuple[str, float]]:
    """Each row of expected.tsv, with the largest difference from its figures."""

    @cache
    def scores(gold: str, system: str, keep: bool, remap: bool) -> dict[str, float]:
        return score(read_key(folder / gold), read_key(folder / system), keep=keep, remap=remap)

    with (folder / "expected.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            variant = row["variant"]
            ours = scores(row["gold"], row["system"], variant == "keep", variant != "direct")
            name = NAMES.get(row["metric"], row["metric"])
            yield (
                f"{row['gold']} {row['system']} {row['metric']} {variant}",
                max(
                    abs(ours[name + suffix] - (0 if row[column] == "nan" else float(row[column])))
                    for column, suffix in SUFFIXES.items()
                    if row[column] != "-"
                ),
            )


if __name__ == "__main__":
    found = list(differences(Path(sys.argv[1])))
    missed = [(case, difference) for case, difference in found if not difference <= TOLERANCE]
    for case, difference in missed:
        print(f"{case}: off by {difference:.2g}")
    print(f"{len(found) - len(missed)} of {len(found)} values within {TOLERANCE:g}")
    sys.exit(bool(missed))
