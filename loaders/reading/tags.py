"""A file's own lemmas and tags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsigraph.core.instance import Document, Lemma, Token
from wsigraph.loaders.reading import spellings, verb_particles
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.sentences import LONGEST, tidy

# Universal, Penn, Brown, TreeTagger, CLAWS, STTS and WordNet tags. Proper nouns count as nouns.
TAGS = {
    "n": re.compile(r"N(?!UM|EG|ULL).*|PROPN|SUBST"),
    "v": re.compile(r"V.*|AUX|MD|(?:BE[DGMNR]?Z?|HV[DGNZ]?|DO[DZ]?)(?:[*+-].*)?"),
    "j": re.compile(r"J.*|ADJ.*|AJ.|AJ.-.*|A"),
    "r": re.compile(r"R(?!P).*|ADV.*|AV.|AV.-.*"),
}
# Narrower than those: what is enough to tell a tag from a word.
SURE_TAG = re.compile(
    r"(?i)(?:n[necp]?|nn[a-z]{1,2}|nps|v|v[bvh][a-z]{0,3}|jj[rst]?|noun|propn|verb|adj|nom|nam|ver)"
    r"(?:[\d$@:_+-].*)?"
)
LEMMA_WITH_TAG = re.compile(r"(.+)[_-](nn|vb|jj|rb|[nvjr])")
CLOSING = re.compile(r"[.,;:!?)\]”»…。！？]+|['’](s|d|m|ll|re|ve)|n['’]t")
STOPS = frozenset(".!?。！？")


class Word(NamedTuple):
    """`glued` words follow the one before without a space.

    `others` has the lemma and tag of each further word that the form holds, as `del` holds `el`.
    A particle has the `id` of its verb as `verb`.
    """

    form: str
    lemma: str = ""
    tag: str = ""
    glued: bool = False
    others: tuple[tuple[str, str], ...] = ()
    id: str = ""
    verb: str = ""


# What a tagged format is read into: words, the start of a document, and the END of a sentence.
Piece = Word | Document | None
END = None


@lru_cache(maxsize=2**12)
def part_of_speech(tag: str) -> str:
    return next((pos for pos, tags in TAGS.items() if tags.fullmatch(tag.strip().upper())), "")


def headword(spelling: str, tag: str = "") -> Lemma | None:
    """The lemma that a file writes as `plane`, `plane.n` or `plane_nn`."""
    if not any(map(str.isalnum, spelling)):
        return None
    if parts := LEMMA_WITH_TAG.fullmatch(spelling.strip()):
        spelling, tag = parts.groups()
    lemma = Lemma.parse(spelling.replace("_", " "))
    return Lemma(lemma.text, lemma.pos or part_of_speech(tag))


def are_tags(cells: Sequence[str]) -> bool:
    """Whether the cells have as many tags of nouns and verbs as any tagged text has."""
    sure = [cell for cell in cells if SURE_TAG.fullmatch(cell)]
    # One kind alone may be a word, such as the French `ne`.
    is_varied = len(set(sure)) > 1 or any(tag.isupper() or tag.startswith("nn") for tag in sure)
    return is_varied and len(sure) > len(cells) / 10


def passages(name: str, pieces: Iterable[Piece], ends_at_stops: bool = False) -> Iterator[Passage]:
    """The sentences of a file. If it does not mark their ends, its full stops do."""
    source, position = Document(name), 0
    words: list[Word] = []
    for piece in pieces:
        if words and _ends(words, piece, ends_at_stops):
            for passage in sentence(source, words, position):
                position += len(passage.text) + 1
                yield passage
            words = []
        if isinstance(piece, Word):
            words.append(piece)
        elif piece is not END:
            source, position = piece, 0
    yield from sentence(source, words, position)


def sentence(document: Document, words: Sequence[Word], position: int) -> Iterator[Passage]:
    """The words joined into a sentence, or into several if there is no end to them."""
    has_tags = any(word.tag.strip("_") for word in words)
    text = ""
    tokens: list[Token] = []
    pairing = verb_particles.Pairing()

    def passage() -> Passage:
        pairs = pairing.pairs()
        return Passage(document, text, position, tuple(tokens), None, has_tags, particles=pairs)

    for word in words:
        if not (form := tidy(word.form)):
            continue
        if len(text) + len(form) >= LONGEST and text:
            yield passage()
            text, tokens, position = "", [], position + len(text) + 1
            pairing = verb_particles.Pairing()
        if text and not (word.glued or CLOSING.fullmatch(form)):
            text += " "
        start = len(text)
        text += form
        if word.lemma or word.tag:
            for lemma, tag in ((word.lemma, word.tag), *word.others):
                pos = part_of_speech(tag)
                for reading in spellings.readings(lemma, form, pos):
                    tokens.append(Token(start, len(text), reading, pos))
            verb = word.verb or verb_particles.verb_by_tag(word.tag)
            pairing.add(tokens[-1], form, word.id, verb)
    if text:
        yield passage()


def _ends(words: list[Word], following: Piece, ends_at_stops: bool) -> bool:
    if not isinstance(following, Word) or len(words) > LONGEST:
        return True
    has_stopped = ends_at_stops and words[-1].form in STOPS
    return has_stopped and not following.glued and following.form not in STOPS
