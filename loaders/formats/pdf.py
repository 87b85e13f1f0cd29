"""The text layer of a PDF, without its running heads and page numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document
from wsigraph.loaders.reading import limits, prose
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".pdf",)
LOCK = threading.Lock()  # PDFium may be in use on one thread only
HYPHEN_AT_BREAK = re.compile("[\x02\ufffe]\\s*")  # PDFium's sign for one at a line's end
PAGE_NUMBER = re.compile(r"\W*(?:\d+|[ivx]+|(?i:page \d+(?: of \d+)?))\W*")
EDGE = 2  # lines at a page's top and foot that may be running heads
RECURRING = 3  # pages on which a running head stands, at least
SHORT = 0.7  # of a full line: a shorter one ends its paragraph

Page = list[str]


def recognises(file: File) -> bool:
    return file.start.startswith(b"%PDF-")


def read(file: File) -> Iterator[Passage]:
    pages = _pages(file)
    blank = [number for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise InputError(f"{file.name} has no text, only images; run it through OCR first.")
    if blank:
        where = f"page {blank[0]} of {file.name}"
        file.summary.skip("PDF pages with no text, such as scans", where, len(blank))
    lines = list(_without_heads(pages, file))
    paragraphs = (prose.mended(text, file.language) for text in _paragraphs(lines))
    return prose.passages(Document(file.name), paragraphs, file)


def _pages(file: File) -> list[Page]:
    import pypdfium2

    pages, size = [], 0
    with LOCK, file.seekable() as stream:
        try:
            with closing(pypdfium2.PdfDocument(stream)) as pdf:
                for page in pdf:
                    with closing(page):
                        layer = page.get_textpage()
                        limits.check_record(size := size + layer.count_chars(), file.name)
                        text = HYPHEN_AT_BREAK.sub("-\n", layer.get_text_range())
                    pages.append([line.strip() for line in text.splitlines() if line.strip()])
        except pypdfium2.PdfiumError as error:
            raise InputError(
                f"{file.name} cannot be read as a PDF ({str(error).rstrip('.')}); "
                "save it again, without a password."
            ) from None
    return pages


def _without_heads(pages: list[Page], file: File) -> Iterator[str]:
    """The lines, but for those at a page's edge that are numbers or recur on other pages."""
    edges = [{_wording(line) for line in page[:EDGE] + page[-EDGE:]} for page in pages]
    counts = Counter(wording for edge in edges for wording in edge)
    enough = max(2, min(RECURRING, len(pages)))
    for page in pages:
        for place, line in enumerate(page):
            is_at_edge = place < EDGE or place >= len(page) - EDGE
            recurs = counts[_wording(line)] >= enough and not line.endswith((".", "?", "!", "”"))
            if is_at_edge and (recurs or PAGE_NUMBER.fullmatch(line)):
                file.summary.skip("running heads and page numbers", f"{line[:40]!r} in {file.name}")
            else:
                yield line


def _wording(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """A PDF marks none. A short line ends one, unless the next goes on in lower case."""
    start = 0
    for end, line in enumerate(lines, 1):
        nearby = sorted(map(len, lines[max(0, end - 6) : end + 5]))
        full = nearby[len(nearby) * 3 // 4]
        if end == len(lines) or (len(line) < SHORT * full and not lines[end][0].islower()):
            yield "\n".join(lines[start:end])
            start = end
