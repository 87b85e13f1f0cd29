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


def _copies(use: Instance, index: Index, matcher: Matcher) -> Iterator[Instance]:
    for number in index.copies(use):
        passage, spans = matcher.search(index.passage(number))
        for span in spans:
            copy = instance(passage, span)
            if (copy.text, copy.start, copy.end) == (use.text, use.start, use.end):
                later = repeats.with_own_id(copy)
                yield later if later.id == use.id else copy
