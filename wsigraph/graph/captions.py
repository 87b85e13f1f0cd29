"""What Neo4j Browser shows of an instance."""

from collections.abc import Iterable

from wsigraph.core.instance import Instance
from wsigraph.text.tokens import WORD, fold
from wsigraph.text.words import is_content

NAMES = "caption", "captionInFull"  # a node's panel is in alphabetical order, so these come first
ROOM = 30  # characters that a node has for the words around its target
REACH = 68  # characters a side; the panel cuts a value at 150


def captions(use: Instance, language: str) -> dict[str, str]:
    """A phrase for the node itself, and the sentence for its panel."""
    before, after = use.text[: use.start], use.text[use.end :]
    left = _up_to_content(reversed(WORD.findall(before[-REACH:])), language)[::-1]
    right = _up_to_content(WORD.findall(after[:REACH]), language)
    if len(" ".join(left + right)) > ROOM:
        (left if len("".join(left)) > len("".join(right)) else right).clear()
    opening = f"…{before[-REACH:]}" if len(before) > REACH else before
    ending = f"{after[:REACH]}…" if len(after) > REACH else after
    texts = " ".join([*left, use.form, *right]), f"{opening}[{use.form}]{ending}"
    return dict(zip(NAMES, texts, strict=True))


def _up_to_content(words: Iterable[str], language: str) -> list[str]:
    """The words as far as the first content word; none if that is too far away."""
    taken: list[str] = []
    for word in words:
        taken.append(word)
        if len(" ".join(taken)) > ROOM:
            break
        if is_content(fold(word), language):
            return taken
    return []
