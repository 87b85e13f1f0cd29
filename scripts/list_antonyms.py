"""Rebuild the list of English opposites from WordNet 3.0's database files.

    python -m scripts.list_antonyms /usr/share/wordnet     # Debian's package wordnet-base

Each line has two opposite synsets' single words, with a bar between. WordNet's licence comes first.
"""

import argparse
from pathlib import Path

from wsigraph.senses import evidence

FILES = "data.noun", "data.verb", "data.adj", "data.adv"
ANTONYM = "!"


def opposites(lines: list[str]) -> set[tuple[str, ...]]:
    """A line has an offset, two codes, a count of words, each word with an id, then pointers."""
    words, pairs = {}, []
    for line in lines:
        offset, _, _, count, *rest = line.partition("|")[0].split()
        spellings = (word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2])
        words[offset] = " ".join(word for word in spellings if word.isalpha() and word.islower())
        pairs += [(offset, rest[at + 1]) for at, field in enumerate(rest) if field == ANTONYM]
    sides = (sorted([words[one], words.get(other, "")]) for one, other in pairs)
    return {tuple(pair) for pair in sides if all(pair)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    pairs = set()
    for name in FILES:
        lines = (folder / name).read_text("utf-8").splitlines()
        licence = [f"# {line[4:].strip()}".strip() for line in lines if line.startswith("  ")]
        pairs |= opposites([line for line in lines if not line.startswith("  ")])
    rows = [*licence, *map("|".join, sorted(pairs))]
    Path(evidence.__file__).with_name("antonyms.txt").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    main()
