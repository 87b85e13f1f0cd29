"""A seeded, stratified sample of a lemma's instances."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from wsigraph.core.instance import Instance
from wsigraph.loaders.index.occurrences import Searches, Uses
from wsigraph.loaders.index.repeats import Copies, Drawn, with_own_id, wording
from wsigraph.loaders.index.strata import Strata
from wsigraph.loaders.matching.matcher import instance


def draw(uses: Uses, strata: Strata, size: int, seed: int) -> tuple[list[Instance], int]:
    """Up to `size` random uses in corpus order, and how many repeats were passed over."""
    order = strata.order(seed) if len(uses) > size else np.arange(len(uses))
    wordings: dict[object, Copies] = defaultdict(Copies)
    kept: dict[object, list[Drawn]] = {}
    seen: list[int] = []
    total = 0
    for place, use, is_marked in uses.at(order):
        key: object = use.id if is_marked else wording(use)
        wordings[key].add(Drawn(place, use))
        total -= len(kept.get(key, ()))
        kept[key] = wordings[key].kept()
        total += len(kept[key])
        seen.append(place)
        if total >= size:
            break

    weights = strata.weights(seen).tolist()
    sample = []
    for key, copies in kept.items():
        weighed = [
            Drawn(place, replace(use, stands_for=weights[strata.labels[place]]))
            for place, use in copies
        ]
        if wordings[key].count > 1 and len(seen) < len(uses):
            weighed[0] = Drawn(weighed[0].place, _earliest(weighed[0].use, uses.searches))
        sample += weighed
    return [use for _, use in sorted(_with_distinct_ids(sample[:size]))], len(seen) - total


def _earliest(use: Instance, searches: Searches) -> Instance:
    """The oldest copy of a recurring sentence, which a sample need not have met."""
    words = wording(use)
    for index, matcher in searches:
        year = use.document.year
        if year is not None and year > min(index.about.years, default=year):
            searched = (matcher.search(index.passage(n)) for n in index.earlier(use.text, year))
            uses = (instance(passage, span) for passage, spans in searched for span in spans)
            use = next((other for other in uses if wording(other) == words), use)
    return use


def _with_distinct_ids(sample: list[Drawn]) -> Iterator[Drawn]:
    ids = set()
    for place, use in sample:
        yield Drawn(place, with_own_id(use) if use.id in ids else use)
        ids.add(use.id)
