"""What a user's dictionary says of one lemma."""

from msgspec import Struct

from wsigraph.core.instance import Instance


class Listed(Struct, frozen=True, omit_defaults=True):
    """A sense as a dictionary gives it. A subsense has the id of its sense as `parent`.

    `rank` is its sense's place among those of the same part of speech, from 1.
    """

    id: str
    definition: str = ""
    name: str = ""
    examples: tuple[Instance, ...] = ()
    parent: str = ""
    rank: int = 1

    @property
    def gloss(self) -> str:
        """The words that say what it means, if there are any."""
        return self.definition or self.name


class Article(Struct, frozen=True, omit_defaults=True):
    """A lemma's senses in the dictionary `source`, in order. It has none if the lemma is lacking.

    `points` are those of the glosses and then of the examples, as 16-bit numbers. They lie in the
    space that has the digest `space`.
    """

    source: str
    listed: tuple[Listed, ...] = ()
    space: str = ""
    points: bytes = b""

    @property
    def senses(self) -> list[Listed]:
        """Those of the top level, which are the first clusters of a cut that follows it."""
        return [each for each in self.listed if not each.parent]

    @property
    def subsenses(self) -> list[Listed]:
        """Those below, which are the first groups of such a cut."""
        return [each for each in self.listed if each.parent]
