"""Where instances that were stored earlier stand in the corpus now."""

from collections.abc import Iterable, Iterator, Mapping

from wsigraph.core.instance import Instance
from wsigraph.loaders.index import repeats
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.matching.matcher import Matcher, instance


def relocate(
    searches: Mapping[str, tuple[Index, Matcher]], uses: Iterable[Instance]
) -> list[Instance]:
    """The present version of each use that is still there. `searches` is keyed by source."""
    found: dict[str, Instance] = {}
    for use in uses:
        own_first = sorted(searches, key=lambda source: source != use.document.source)
        copies = (copy for source in own_first for copy in _copies(use, *searches[source]))
        if copy := next((copy for copy in copies if copy.id not in found), None):
            found[copy.id] = copy
    return list(found.values())


def around(index: Index, use: Instance, sentences: int) -> tuple[str, str] | None:
    """So many sentences of a use's document before it and after it, if it is still there."""
    if (number := next(index.copies(use), None)) is None:
        return None
    own = index.passage(number)

    def of_the_document(numbers: range) -> list[str]:
        passages = (index.passage(at) for at in numbers if 0 <= at < index.about.summary.sentences)
        return [each.text for each in passages if each.document.name == own.document.name]

    opening, _, ending = own.text.partition(use.text)
    before = of_the_document(range(number - sentences, number))
    after = of_the_document(range(number + 1, number + 1 + sentences))
    return " ".join([*before, opening]), " ".join([ending, *after])


def _copies(use: Instance, index: Index, matcher: Matcher) -> Iterator[Instance]:
    for number in index.copies(use):
        passage, spans = matcher.search(index.passage(number))
        for span in spans:
            copy = instance(passage, span)
            if (copy.text, copy.start, copy.end) == (use.text, use.start, use.end):
                later = repeats.with_own_id(copy)
                yield later if later.id == use.id else copy
