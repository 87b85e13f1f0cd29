"""Groups of instances in which the target is a proper name, or part of one."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.text.words import is_content

CAPITAL_NOUNS = "de", "lb"  # the languages in which a capital shows no name
LEAST_CAPITALISED = 2 / 3  # of the instances whose spelling tells
MOST_COMMON = 0.6  # a full name with this share of the group is enough to call it by
READ = 200  # instances, at most
REACH = 40  # characters on each side
LONGEST_SIDE = 3  # words
WORD = re.compile(r"\w+(?:['’]s)?|[^\w\s-]")
LINKS = "of", "de", "van", "von"


def is_proper(signs: np.ndarray, language: str) -> bool:
    """Whether a group is a name, by its instances' column `NAME` of the hypergraph's usage."""
    capitalised = np.sum(signs > 0)
    enough = max(LEAST_CAPITALISED * np.count_nonzero(signs), len(signs) / 3, 1)
    return language not in CAPITAL_NOUNS and bool(capitalised >= enough)


def proper_names(uses: Sequence[Instance], language: str) -> list[str]:
    """Ever longer lists of the commonest full names, such as `Gay Head, Gay Street`."""
    counts = Counter(_full_name(use, language) for use in uses[:READ] if use.form[:1].isupper())
    names = sorted(counts, key=lambda name: (-counts[name], name.count(" ")))
    shortest = 1 if counts[names[0]] >= MOST_COMMON * counts.total() else 3
    if shortest > 1:
        names.sort(key=lambda name: " " not in name)  # the word alone tells least
    return [", ".join(names[:count]) for count in range(shortest, 6)]


def _full_name(use: Instance, language: str) -> str:
    before = WORD.findall(use.text[max(0, use.start - REACH) : use.start])
    after = WORD.findall(use.text[use.end : use.end + REACH])
    # The first word may be cut off, or owe its capital to the start of the sentence.
    left = _capitalised(before[:0:-1], language)
    return " ".join([*reversed(left), use.form, *_capitalised(after, language)])


def _capitalised(words: list[str], language: str) -> list[str]:
    """The words up to the last of those that go on a name."""
    length = 0
    for place, word in enumerate(words[:LONGEST_SIDE], 1):
        if word[0].isupper() and is_content(word.lower(), language):
            length = place
        elif word not in LINKS:
            break
    return words[:length]
