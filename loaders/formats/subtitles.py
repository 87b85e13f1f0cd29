"""Subtitles: SubRip, WebVTT, SubViewer and SubStation. Each cue is a paragraph."""

import html
import re
from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import limits
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".srt", ".vtt", ".sbv", ".ass", ".ssa")
TIME = r"(?:\d+:)?\d\d?:\d\d?(?:[.,:]\d+)?"
TIMING = re.compile(rf"\s*{TIME}(?:\s*-+>\s*{TIME}|,{TIME}\s*$)")
SIGNATURE = re.compile(r"(?i)WEBVTT\b|\[Script Info\]")
DIALOGUE = re.compile(r"(?i)Dialogue:(?:[^,]*,){9}")  # a SubStation cue
NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
STYLING = re.compile(r"(?i)<rt>[^<]*|</?[a-z\d][^<>]{0,200}>|\{\\[^{}]*\}|\{/?[biu]\}")
TURN = re.compile(r"(?m)^\s*(?:[-–—]+|>>)\s*")  # another speaker in the same cue


def recognises(file: File) -> bool:
    return any(map(TIMING.match, file.top[:2])) or any(map(SIGNATURE.match, file.top[:1]))


def read(file: File) -> Iterator[Passage]:
    source, position = Document(file.name), 0
    is_rolling = "<c>" in file.head  # automatic captions show each line in several cues
    shown: list[str] = []
    for cue in _cues(file):
        lines = [html.unescape(STYLING.sub("", line)).strip() for line in cue]
        new = [line for line in lines if not (is_rolling and line in shown[-2:])]
        shown = lines or shown
        for turn in TURN.split("\n".join(new)):
            if text := " ".join(turn.split()):
                yield Passage(source, text, position)
                position += len(text) + 1


def _cues(file: File) -> Iterator[list[str]]:
    """The lines of each cue. Timings divide them, since editors add and drop blank lines."""
    cue: list[str] = []
    size, is_open = 0, False
    blanks = 0  # the blank lines just passed
    is_name = False  # whether the last line may name the next cue
    for line in file.lines():
        if line.isspace():
            blanks += 1
            continue
        if dialogue := DIALOGUE.match(line):
            yield re.split(r"\\[Nn]", line[dialogue.end() :].replace("\\h", " "))
        elif TIMING.match(line):
            yield cue[:-1] if is_name and (not blanks or cue[-1].strip().isdecimal()) else cue
            cue, size, is_open, is_name = [], 0, True, False
        elif blanks and NOT_A_CUE.match(line) and file.top[0].upper().startswith("WEBVTT"):
            is_open = is_name = False
        elif is_open:
            limits.check_record(size := size + len(line), file.name)
            cue.append(line)
            is_name = blanks > 0 or line.strip().isdecimal()
        blanks = 0
    yield cue
