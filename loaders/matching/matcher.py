"""Finding a lemma in one sentence."""

import posixpath
from collections.abc import Sequence

from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance, Lemma, Token
from wsigraph.loaders.matching import annotator
from wsigraph.loaders.reading.documents import ROW
from wsigraph.loaders.reading.passage import Mark, Passage
from wsigraph.loaders.reading.sources import digest
from wsigraph.text.lemmas import inflections
from wsigraph.text.sentences import cut
from wsigraph.text.tokens import WORD, fold, tokenize

WINDOW = 600  # characters kept on each side of a target in a sentence over twice as long
JOINERS = frozenset(" -‐‑–'’.&/")  # between the words of a multiword

Span = tuple[int, int]


class Matcher:
    """`patterns` has, for each spelling, the forms that each of its words may take."""

    def __init__(
        self, lemma: Lemma, language: str, variants: Sequence[str] = (), model: str | None = None
    ) -> None:
        self.lemma, self.model = lemma, model
        self.spellings = {fold(spelling.strip()) for spelling in (lemma.text, *variants)}
        self.patterns = [
            [inflections(word, language, lemma.pos) for word in words]
            for words in map(tokenize, sorted(self.spellings))
            if words
        ]
        self.openers = frozenset().union(*(pattern[0] for pattern in self.patterns))
        self.joiners = JOINERS.union(*self.spellings)
        self.is_multiword = any(len(pattern) > 1 for pattern in self.patterns)

    def search(self, passage: Passage) -> tuple[Passage, list[Span]]:
        """The passage, tagged if a model had to do so, and the lemma's spans in it."""
        if passage.mark:
            return passage, self._marked(passage, passage.mark)
        if self.model and not passage.has_tags and self.written(passage.text):
            passage = annotator.annotate(passage, self.model)
        spans = self._tagged(passage) if passage.tokens else self.written(passage.text)
        if spans and self.lemma.pos and not passage.has_tags:
            raise UsageError(
                f"{self.lemma} needs parts of speech, which this text lacks; ask for "
                f"{self.lemma.text} without .{self.lemma.pos}, or name a spaCy model with "
                "--tagger, such as en_core_web_sm."
            )
        return passage, spans

    def written(self, text: str) -> list[Span]:
        """Where the text has any form of any spelling."""
        words = list(WORD.finditer(text))
        forms = [fold(word[0]) for word in words]
        spans: list[Span] = []
        for first in (i for i, form in enumerate(forms) if form in self.openers):
            for pattern in self.patterns:
                run = words[first : first + len(pattern)]
                start, end = run[0].start(), run[-1].end()
                if (
                    len(run) == len(pattern)
                    and all(forms[first + i] in allowed for i, allowed in enumerate(pattern))
                    and self.joiners.issuperset(WORD.sub("", text[start:end]))
                    and (not spans or spans[-1][1] <= start)
                ):
                    spans.append((start, end))
        return spans

    def _marked(self, passage: Passage, mark: Mark) -> list[Span]:
        if mark.lemma is None:
            return [s for s in self.written(passage.text) if _overlap(s, mark[:2])][:1]
        agrees = not (self.lemma.pos and mark.lemma.pos) or self.lemma.pos == mark.lemma.pos
        return [mark[:2]] if agrees and fold(mark.lemma.text) in self.spellings else []

    def _tagged(self, passage: Passage) -> list[Span]:
        """Tokens with the lemma, and written forms where no one token's lemma can decide."""
        spans = {token[:2]: [token] for token in passage.tokens if token.lemma in self.spellings}
        if self.is_multiword or not all(token.lemma for token in passage.tokens):
            for span in self.written(passage.text):
                tokens = [token for token in passage.tokens if _overlap(token[:2], span)]
                if len(tokens) != 1 or not tokens[0].lemma:
                    spans[span] = tokens
        pos = self.lemma.pos if passage.has_tags else ""
        return sorted(span for span in spans if not pos or pos in (t.pos for t in spans[span]))


def instance(passage: Passage, span: Span) -> Instance:
    """The id leaves out what re-saving or an edit elsewhere changes: suffix, row and position."""
    document, text, position, tokens, mark, _, line = passage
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
    return Instance(id, text, start, end, document, position + first, tokens, line)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
