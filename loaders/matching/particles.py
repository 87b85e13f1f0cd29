"""English phrasal verbs whose object stands before the particle: `took the day off`.

Without a parse, the object must look like a short noun phrase, and a particle that is also a
preposition must have no noun phrase after it: not `took the book off the shelf`.
"""

import re
from collections.abc import Sequence

from wsigraph.text.lemmas import listed_lemma, may_be
from wsigraph.text.words import is_content


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ADVERBS = _set("apart aside away back forth forward out together")
PARTICLES = ADVERBS | _set("about across along around by down in off on over round through up")
PRONOUNS = _set(
    """me you him her it us them this that these those one some any all both myself yourself
    himself herself itself ourselves yourselves themselves oneself something anything everything
    nothing someone anyone everyone somebody anybody everybody mine yours ours theirs em"""
)
ARTICLES = _set("a an the my your his its our their")
DETERMINERS = ARTICLES | _set(
    "her this that these those some any all both each every no another other few several own many"
)
# What may follow a particle, but hardly a preposition.
FOLLOWERS = _set(
    """and or but so because if when while until before after as to for from with without at in
    on by into onto during again now then here there today tonight tomorrow yesterday too"""
)
# Before a particle these are its verb, though they are nouns too: `make prices go up`.
VERBS = _set("come fall get give go grow look move pass put rise run sit stand stay take turn walk")
LONGEST_OBJECT = 4  # words
PLAIN_WORDS = re.compile(r"[\w\s'’-]*")
CLAUSE_END = re.compile(r"""["”’']?\s*(?:[.,;:!?)—–]|--|$)""")

Span = tuple[int, int]


def is_phrasal(words: Sequence[str]) -> bool:
    """Whether a folded lemma's words are a verb, and no auxiliary, and a particle."""
    if len(words) != 2 or words[1] not in PARTICLES:
        return False
    return may_be(words[0], "v") and is_content(words[0], "en")


def is_separated(
    text: str, places: Sequence[Span], words: Sequence[str], verb: int, particle: str
) -> bool:
    """Whether the word numbered `verb` is followed by an object, and then by its particle."""
    if verb and words[verb - 1] in ARTICLES:
        return False
    reach = words[verb + 1 : verb + LONGEST_OBJECT + 2]
    if particle not in reach:
        return False
    last = verb + 1 + reach.index(particle)
    between = text[places[verb][1] : places[last][0]]
    stands_free = between.startswith(" ") and between.endswith(" ")
    if not stands_free or not PLAIN_WORDS.fullmatch(between):
        return False
    following = words[last + 1] if last + 1 < len(words) else ""
    rest = text[places[last][1] : places[last][1] + 4]
    if following == "to" and particle in ("in", "on", "up") and words[last - 1] not in PRONOUNS:
        return False  # turned the farm in to a park
    return _is_object(words[verb + 1 : last]) and _is_particle(particle, rest, following)


def _is_object(words: Sequence[str]) -> bool:
    if not words or all(word in PRONOUNS for word in words):
        return 0 < len(words) <= 2
    *modifiers, head = words
    while modifiers and modifiers[0] in DETERMINERS:
        del modifiers[0]
    if not all(word == "s" or word.isdigit() or _is_open(word) for word in modifiers):
        return False
    base = listed_lemma(head, "en") or head
    is_unknown = not any(may_be(base, pos) for pos in "vjr")
    is_noun = may_be(head, "n") or (head.endswith("s") and may_be(base, "n")) or is_unknown
    is_verb = (modifiers and base in VERBS) or (head.endswith("ing") and base != head)
    return _is_open(head) and is_noun and not is_verb


def _is_open(word: str) -> bool:
    return is_content(word, "en") and word not in PARTICLES


def _is_particle(particle: str, rest: str, following: str) -> bool:
    if CLAUSE_END.match(rest):
        return True
    if not rest.startswith(" ") or following == "of":
        return False
    return particle in ADVERBS or following in FOLLOWERS or following.endswith("ly")
