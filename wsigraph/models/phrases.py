"""Frequent phrases as single words, such as kuala_lumpur."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

JOINER = "_"  # no token contains it
LONGEST = 4
MIN_COUNT = 20
MIN_ASSOCIATION = 0.5  # normalised PMI; counts alone would join "of the"


def join(words: list[str], phrases: Container[str], longest: int = LONGEST) -> list[str]:
    """Join the longest phrase at each place, from left to right."""
    joined, start = [], 0
    while start < len(words):
        end = min(start + longest, len(words))
        while end > start + 1 and JOINER.join(words[start:end]) not in phrases:
            end -= 1
        joined.append(JOINER.join(words[start:end]))
        start = end
    return joined


@dataclass(frozen=True)
class Joined:
    """A restartable stream of sentences with their phrases joined."""

    sentences: Iterable[list[str]]
    phrases: frozenset[str]

    def __iter__(self) -> Iterator[list[str]]:
        longest = 1 + max((phrase.count(JOINER) for phrase in self.phrases), default=0)
        for words in self.sentences:
            yield join(words, self.phrases, longest) if self.phrases else words


def find(sentences: Iterable[list[str]]) -> frozenset[str]:
    """Phrases of two to four words: pairs of words, then pairs of those (Mikolov et al. 2013)."""
    from gensim.models.phrases import Phrases

    found: frozenset[str] = frozenset()
    for _ in range(2):
        pairs = Phrases(Joined(sentences, found), MIN_COUNT, MIN_ASSOCIATION, scoring="npmi")
        found = found.union(pairs.export_phrases())
    return found
