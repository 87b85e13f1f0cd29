"""Which of a lemma's senses are the dictionary's, through edits and revisions."""

from collections import Counter
from typing import NamedTuple

from wsigraph.core.article import Article, Listed
from wsigraph.core.decisions import NO_KEY
from wsigraph.core.entry import Entry


class Listing(NamedTuple):
    """A sense of the dictionary, its place there, and the key of the sense that it lies in."""

    listed: Listed
    place: int
    parent: int


def listed_keys(entry: Entry) -> dict[str, int]:
    """The key of each of the dictionary's senses and subsenses, by its id there."""
    cut, placement = entry.current_cut, entry.placement
    senses = zip(cut.listed_senses, placement.clusters.keys, strict=False)
    subsenses = zip(cut.listed_subsenses, placement.groups.keys, strict=False)
    return {listed.id: key for listed, key in (*senses, *subsenses)}


def listings(entry: Entry) -> dict[int, Listing]:
    """The dictionary's senses by key, as the edits leave them. A merged sense has the first's."""
    article, decisions = entry.current_cut.article, entry.history.decisions
    keys = listed_keys(entry)
    found: dict[int, Listing] = {}
    for place, listed in enumerate(article.listed if article else ()):
        key = decisions.survivor(keys[listed.id])
        claim = decisions.claims.get(key)
        if claim and (claim.dissolved or claim.excluded):
            continue
        listed_parent = decisions.top(decisions.survivor(keys.get(listed.parent, NO_KEY)))
        if key == keys[listed.id] or key not in found:
            found[key] = Listing(listed, place, claim.parent if claim else listed_parent)
    return found


def continued_keys(entry: Entry, article: Article | None) -> dict[str, int]:
    """By id, the keys that a revised article's senses had in the entry.

    A sense is known by its definition, since numbers shift in a revision, and else by its id.
    """
    old = entry.cut.article if entry.cut else None
    if not old or not article:
        return {}
    old_keys = listed_keys(entry)
    continued: dict[str, int] = {}
    for before, after in (old.senses, article.senses), (old.subsenses, article.subsenses):
        glosses = Counter(each.gloss for each in (*before, *after))
        by_gloss = {each.gloss: each.id for each in before if each.gloss}
        old_ids = {
            each.id: by_gloss[each.gloss]
            for each in after
            if each.gloss in by_gloss and glosses[each.gloss] == 2
        }
        free = {each.id for each in before} - set(old_ids.values())
        old_ids = {each.id: each.id for each in after if each.id in free} | old_ids
        continued |= {id: old_keys[old_id] for id, old_id in old_ids.items()}
    return continued
