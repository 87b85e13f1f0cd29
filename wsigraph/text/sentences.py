"""Sentences, found by punctuation alone so that every language and corpus size is served."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

LONGEST = 10_000  # characters, and so words: Skip-gram would ignore the rest

# One leading character class, which the regex engine scans for much faster than alternatives.
END = re.compile(
    r"""[.!?…؟।॥։።。！？](?:(?<=[。！？])[」』”]*|["'’”»)\]]*\s+(?=["'‘“„«(\[¿¡]*(\S)))"""
)
TITLE = re.compile(
    "mrs?|ms|messrs|dr|prof|rev|hon|st|mt|ft|gen|col|capt|lt|sgt|gov|sen|rep|jr|sr|vs|cf|inc|ltd"
    "|co|corp|bros|mme|mlle|sra|hr|fr|bzw|vgl|sog|ул|гг"
)
BEFORE_NUMBER = re.compile("ca|nos?|nr|vol|fig|pp|art|sec|ch|jan|feb|aug|sept?|oct|nov|dec")
# After "vitamin C." or "the U.S.", these words begin a sentence and cannot be a surname.
LETTER_BEFORE_OPENER = re.compile(
    r"""(?x) (?: (?<=\w\ [A-Z]) | (?<=[A-Z]\.[A-Z]) | (?<=\b[ap]\.m) ) \.\s+
    (?: The | Then | There | These | Those | This | That | They | Their | She | His | Her | It | Its
      | He | We | Our | But | And | In | If | When | What | However ) \s"""
)
SPACED_STOP = re.compile(r"(?<=[^.\s]\s)\.")
LAST_WORD = re.compile(r"\w*$")
CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\ufeff\ud800-\udfff]")


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence of a paragraph, tidied, with the offset at which it begins."""
    start = 0
    for end in [*(match.end() for match in END.finditer(text) if _ends(match)), len(text)]:
        while start < end:
            stop = end if end - start <= LONGEST else cut(text, start, start + LONGEST)
            piece = text[start:stop]
            if sentence := tidy(piece):
                yield stop - len(piece.lstrip()), sentence
            start = stop


def tidy(text: str) -> str:
    """Single spaces, composed accents and no control codes, however the file was saved."""
    if not text.isprintable():
        text = " ".join(CONTROL.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())


def cut(text: str, start: int, stop: int) -> int:
    """The last place up to `stop` that is not inside a word, if there is one after `start`."""
    return text.rfind(" ", start, stop) + 1 or stop


def _ends(match: re.Match[str]) -> bool:
    following = match[1] or ""
    if following.islower():  # unless the text is tokenized, and perhaps all in lower case
        return match[0][1].isspace() and bool(SPACED_STOP.match(match.string, match.start()))
    if not match[0].startswith("."):
        return True
    before = match.string[max(0, match.start() - 7) : match.start()]
    if not _is_abbreviation(before.rpartition(" ")[2], following.isdigit()):
        return True
    return bool(LETTER_BEFORE_OPENER.match(match.string, match.start()))


@lru_cache(maxsize=2**15)
def _is_abbreviation(before: str, number_follows: bool) -> bool:
    word = LAST_WORD.findall(before)[0].lower()
    is_initial = len(word) == 1 and word != word.upper()
    is_numbering = number_follows and BEFORE_NUMBER.fullmatch(word)
    return bool(is_initial or is_numbering or TITLE.fullmatch(word))
