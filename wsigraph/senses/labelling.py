"""From uses of several lemmas to their tags."""

from collections.abc import Sequence

from wsigraph.core.instance import Instance, Target
from wsigraph.senses.neighbours import embed
from wsigraph.senses.tagger import Tagger, Tags


def label(taggers: Sequence[Tagger], uses: Sequence[Sequence[Instance]]) -> list[Tags]:
    """The tags of each tagger's uses. Lemmas share the work on a text."""
    pairs = list(zip(taggers, uses, strict=True))
    targets = [Target(tagger.lemma, own, len(own)) for tagger, own in pairs]
    vectors = embed([tagger.exemplars for tagger in taggers], targets)
    return [tagger.tag(own, vectors[place]) for place, (tagger, own) in enumerate(pairs)]
