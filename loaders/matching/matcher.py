"""Finding a lemma in one sentence."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance, Lemma, Token
from wsigraph.loaders.matching import annotator, particles
from wsigraph.loaders.matching.spelling import Span, Spelling, Wildcard, is_pattern
from wsigraph.loaders.reading.documents import ROW
from wsigraph.loaders.reading.passage import Mark, Passage
from wsigraph.loaders.reading.sources import digest
from wsigraph.text.forms import headings
from wsigraph.text.sentences import cut
from wsigraph.text.tokens import WORD, fold, placed, spans_of

WINDOW = 600  # characters kept on each side of a target in a sentence over twice as long
NAME_OF_A_LETTER = re.compile(r"\+\+|#(?!\w)")  # what makes C++ and F# no uses of c and f


class UntaggedError(UsageError):
    """A lemma has a part of speech, and the text that holds it has no tags."""


class Matcher:
    """Finds a lemma and its variants, by their `spellings` or by a file's own `lemmas`."""

    def __init__(
        self, lemma: Lemma, language: str, variants: Sequence[str] = (), model: str | None = None
    ) -> None:
        self.lemma, self.language, self.model = lemma, language, model
        head = fold(lemma.text)
        if not WORD.search(head):
            raise UsageError(f"{lemma.text!r} is not a word; give a lemma such as bank.")
        others = {fold(variant.strip(), language) for variant in variants}
        self.texts = [head, *sorted(text for text in others - {head} if WORD.search(text))]
        self.spellings = [Spelling.of(text, head, language, lemma.pos) for text in self.texts]
        self.wildcards = [Wildcard(text) for text in self.texts[1:] if is_pattern(text)]
        self.lemmas = {each for text in self.texts for each in headings(text, language)}
        firsts = [spelling.words[0] for spelling in self.spellings]
        self.openers = frozenset().union(*(each for each in firsts if isinstance(each, frozenset)))
        self.is_letter = len(head) == 1 and head.isascii()
        self.is_plain = all(each.is_one_word for each in self.spellings) and not self.is_letter
        self._particles = [self._particle(text) for text in self.texts]

    def search(self, passage: Passage) -> tuple[Passage, list[Span]]:
        """The passage, tagged if a model had to do so, and the lemma's spans in it."""
        if passage.mark:
            return passage, self._marked(passage, passage.mark)
        if self.model and not passage.has_tags and self.written(passage.text):
            passage = annotator.annotate(passage, self.model)
        spans = self._tagged(passage) if passage.tokens else self.written(passage.text)
        if spans and self.lemma.pos and not passage.has_tags:
            raise UntaggedError(
                f"{self.lemma} needs parts of speech, which this text lacks; ask for "
                f"{self.lemma.text} without .{self.lemma.pos}, or name a spaCy model with "
                "`tagger=`, such as en_core_web_sm."
            )
        return passage, spans

    def written(self, text: str) -> list[Span]:
        """Where the text has any form of any spelling. Of a separated verb, the verb is given."""
        if self.is_plain and not self.wildcards:
            return spans_of(self.openers, text, self.language)
        places, words = placed(text, self.language)
        spans: list[Span] = []
        for first, word in enumerate(words):
            if word in self.openers or self.wildcards:
                found = max(self._spans_from(first, text, places, words), default=None)
                if found and (not spans or spans[-1][1] <= found[0]):
                    spans.append(found)
        return spans

    def form(self, passage: Passage, span: Span) -> str:
        """A use as a list of forms shows it: `banks`, `took … off`."""
        form = fold(passage.text[span[0] : span[1]], self.language)
        for verb, particle in passage.particles:
            if verb[:2] == span and self._is_phrase(verb, particle):
                return f"{form} … {particle.lemma}"
        is_bare_verb = self._particles[0] and form.isalnum() and form in self.spellings[0].words[0]
        return f"{form} … {self._particles[0]}" if is_bare_verb else form

    def is_lemma(self, lemma: str) -> bool:
        """Whether a file's folded lemma is the one that is wanted."""
        return lemma in self.lemmas or any(lemma in wildcard for wildcard in self.wildcards)

    def halves(self) -> Iterator[tuple[str, str]]:
        """Each way in which the lemma may be a verb and its particle."""
        for text in self.lemmas:
            verb, _, particle = text.partition(" ")
            if particle:
                yield verb, particle
            elif self.language != "en":
                yield from ((text[size:], text[:size]) for size in range(2, len(text) - 1))

    def _particle(self, text: str) -> str:
        words = text.split()
        may_be_verb = self.language == "en" and self.lemma.pos in ("", "v")
        return words[1] if may_be_verb and particles.is_phrasal(words) else ""

    def _spans_from(
        self, first: int, text: str, places: list[Span], words: list[str]
    ) -> Iterator[Span]:
        for spelling, particle in zip(self.spellings, self._particles, strict=True):
            run = slice(first, first + len(spelling.words))
            if span := spelling.span(text, places[run], words[run]):
                if not (self.is_letter and NAME_OF_A_LETTER.match(text, span[1])):
                    yield span
            elif (
                particle
                and words[first] in spelling.words[0]
                and particles.is_separated(text, places, words, first, particle)
            ):
                yield places[first]

    def _marked(self, passage: Passage, mark: Mark) -> list[Span]:
        if mark.lemma is None:
            return [s for s in self.written(passage.text) if overlap(s, mark[:2])][:1]
        agrees = not (self.lemma.pos and mark.lemma.pos) or self.lemma.pos == mark.lemma.pos
        return [mark[:2]] if agrees and self.is_lemma(fold(mark.lemma.text)) else []

    def _tagged(self, passage: Passage) -> list[Span]:
        """Tokens with the lemma, written forms where no one lemma can decide, and marked verbs."""
        found: dict[Span, list[Token]] = {}
        for token in passage.tokens:
            if self.is_lemma(token.lemma):
                found.setdefault(token[:2], []).append(token)
        if not self.is_plain or not all(token.lemma for token in passage.tokens):
            for span in self.written(passage.text):
                tokens = [token for token in passage.tokens if overlap(token[:2], span)]
                if span not in found and self._is_undecided(tokens):
                    found[span] = tokens
        for verb, particle in passage.particles:
            if self._is_phrase(verb, particle) and not any(overlap(verb[:2], s) for s in found):
                found[verb[:2]] = [verb]
        pos = self.lemma.pos if passage.has_tags else ""
        return sorted(span for span in found if not pos or pos in (t.pos for t in found[span]))

    def _is_undecided(self, tokens: list[Token]) -> bool:
        """Whether the lemmas of a written form's tokens leave it free to be a use."""
        if len({token[:2] for token in tokens}) != 1 or not tokens[0].lemma:
            return True
        verb = tokens[0]  # whose particle stands apart
        is_verb = verb.pos in ("", "v")
        return is_verb and any(f"{verb.lemma} {each}" in self.lemmas for each in self._particles)

    def _is_phrase(self, verb: Token, particle: Token) -> bool:
        """Whether the two are the lemma, which is written as `take off` or as `aufhören`."""
        if f"{verb.lemma} {particle.lemma}" in self.lemmas:
            return True
        return self.language != "en" and particle.lemma + verb.lemma in self.lemmas


def instance(passage: Passage, span: Span) -> Instance:
    """The id leaves out what re-saving or an edit elsewhere changes: suffix, row and position."""
    document, text, position, tokens, mark = passage[:5]
    start, end = span
    first = 0
    if not mark and len(text) > 2 * WINDOW:
        first = cut(text, max(0, start - WINDOW - 40), start - WINDOW) if start > WINDOW else 0
        last = cut(text, end, end + WINDOW) if end + WINDOW < len(text) else len(text)
        text = text[first:last].rstrip()
        tokens = tuple(
            Token(token.start - first, token.end - first, token.lemma, token.pos)
            for token in tokens
            if first <= token.start and token.end <= last
        )
    start, end = start - first, end - first
    file, _, row = document.name.partition(ROW)
    id = digest(posixpath.splitext(file)[0], row if mark else "", text, start, end)
    return Instance(id, text, start, end, document, position + first, tokens, passage.line)


def overlap(one: Span, other: Span) -> bool:
    """Whether two spans share a character."""
    return one[0] < other[1] and other[0] < one[1]
