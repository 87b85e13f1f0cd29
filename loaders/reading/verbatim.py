"""A source's text as it was given, beside the tidy sentences that are read from it."""

import math
import unicodedata
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.sentences import CONTROL, split

FORMATS = ("text", "lines", "wrapped", "leipzig", "conllu")  # whose files are transcribed
HYPHENS = "-¬\xad"  # which go when a word that a line's end divides is joined


class Stretch(NamedTuple):
    """Text as it was given, from `position` in its document, and the sentence that it holds.

    With `is_conllu`, the text is the sentence's lines of that format.
    """

    text: str
    position: int
    sentence: Passage | None = None
    is_conllu: bool = False

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Where the text has what its sentence has from `start` to `end`."""
        assert self.sentence
        tidied = self.sentence.text
        if self.is_conllu:
            return start, end
        if self.text.startswith(tidied[:end]):
            return start, self._past_marks(end)
        places = list(_letters(self.text))
        first, last = (sum(1 for _ in _letters(tidied[:edge])) for edge in (start, end))
        return places[first], self._past_marks(places[last - 1] + 1)

    def _past_marks(self, end: int) -> int:
        while end < len(self.text) and unicodedata.combining(self.text[end]):
            end += 1
        return end


def _letters(text: str) -> Iterator[int]:
    """The place of each thing that tidying keeps, however its accents are composed."""
    for place, character in enumerate(CONTROL.sub(lambda code: " " * len(code[0]), text)):
        for part in unicodedata.normalize("NFD", character):
            if not (part.isspace() or part in HYPHENS or unicodedata.combining(part)):
                yield place


class Transcript:
    """Holds a file's lines, with their own ends, from when they are read until they are taken."""

    def __init__(self, position: int = 0) -> None:
        self.is_finished = self._has_records = False
        self._pieces: deque[str] = deque()
        self._used = 0  # characters of the first piece
        self._position = self._read_position = position  # the second counts a line's end as one

    def record(self, piece: str) -> str:
        """Keep a line or a part of one, and return it as a format reads it."""
        self._pieces.append(piece)
        return piece.rstrip("\r\n") + "\n" if piece[-1] in "\r\n" else piece

    def take(self, end: float) -> Stretch:
        """The text up to a position that a format gave."""
        parts = []
        while self._pieces and self._read_position < end:
            piece = self._pieces[0]
            left = len(piece) - piece.endswith("\r\n") - self._used
            size = int(min(left, end - self._read_position))
            self._read_position += size
            if size == left:
                parts.append(self._pieces.popleft()[self._used :])
                self._used = 0
            else:
                parts.append(piece[self._used : self._used + size])
                self._used += size
        text = "".join(parts)
        self._position += len(text)
        return Stretch(text, self._position - len(text))

    def take_record(self) -> str:
        """All the lines but the last, by which a format saw that its record had ended."""
        self._has_records = True
        count = len(self._pieces) - (not self.is_finished)
        return "".join(self._pieces.popleft() for _ in range(count))

    def rest(self) -> Stretch:
        """What is left of a file that was read to its end."""
        return self.take(math.inf if self.is_finished else 0)._replace(is_conllu=self._has_records)


def stretches(passage: Passage, transcript: Transcript | None) -> Iterator[Stretch]:
    """A passage's sentences, each with the text from its start to the next one's."""
    position, size = passage.position, len(passage.text)
    if transcript and passage.line is None:  # of the transcribed, only CoNLL-U numbers no lines
        yield Stretch(transcript.take_record(), position, passage, is_conllu=True)
        return
    if not transcript:
        transcript, size = Transcript(position), size + 1
        transcript.record(passage.text.replace("\n", " ").replace("\r", " ") + "\n")
    is_whole = passage.tokens or passage.mark
    sentences = [(0, passage.text)] if is_whole else list(split(passage.text))
    edges = [position + offset for offset, _ in sentences] + [position + size]
    if (lead := transcript.take(edges[0])).text:
        yield lead
    for (_, sentence), start, end in zip(sentences, edges, edges[1:], strict=False):
        yield transcript.take(end)._replace(
            sentence=passage._replace(text=sentence, position=start)
        )
