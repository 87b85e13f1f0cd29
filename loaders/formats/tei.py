"""TEI, with running text or with <w> tokens. The header gives the title, author and date."""

from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import dates, markup, tags
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.loaders.reading.passage import Passage

ROOTS = ("TEI", "TEI.2", "teiCorpus")
BLOCKS = frozenset(["p", "ab", "head", "lg", "u", "item", "cell", "s", "speaker", "stage"])
# Outside a block, these only group blocks, and so need not be held in memory whole.
GROUPS = frozenset(["text", "body", "front", "back", "group", "div", "sp", "list", "table", "row"])
EDITORIAL = frozenset(["note", "fw", "del", "figDesc", "desc", "rdg"])
BREAKS = frozenset(["l", "lb", "pb", "cb", "gap"])
SUPERSEDED = ("sic", "orig", "abbr")  # in a <choice>
# Where a header dates the text itself, best first; its own publication comes last.
DATES = [
    ".//{*}creation//{*}date",
    ".//{*}origDate",
    ".//{*}bibl[@type='firstEdition']//{*}date",
    ".//{*}correspAction//{*}date",
    ".//{*}settingDesc//{*}date",
    ".//{*}sourceDesc//{*}date",
    ".//{*}publicationStmt//{*}date",
]
BOUNDARY = None

Piece = str | tags.Word | None


def recognises(file: File) -> bool:
    return markup.root(file) in ROOTS


def read(file: File) -> Iterator[Passage]:
    source, position, count, current = Document(file.name), 0, 0, None
    for element in markup.records(file, lambda element: all(map(_groups, element.iterancestors()))):
        work = next(element.iterancestors("{*}TEI", "TEI.2"), None)
        if work is not None and work is not current and work.getparent() is not None:
            count += 1
            part = markup.attributes(work).get("id", count)
            source, position, current = Document(inside(file.name, part)), 0, work
        if markup.name(element) == "teiHeader":
            source = document(source.name, _header(element))
        elif markup.name(element) not in ("facsimile", "standOff"):
            for passage in _passages(source, [*_finished(element, file)], position):
                position = passage.position + len(passage.text) + 1
                yield passage


def _groups(element: Element) -> bool:
    name = markup.name(element)
    return name in ROOTS or name.rstrip("0123456789") in GROUPS or element.getparent() is None


def _finished(element: Element, file: File) -> Iterator[Piece]:
    """An element's content, after any loose text between it and the one before."""
    before, parent = element.getprevious(), element.getparent()
    if before is not None:
        yield before.tail or ""
    elif parent is not None:
        yield parent.text or ""
    if _groups(element):
        yield (element[-1].tail if len(element) else element.text) or ""
    else:
        yield from _pieces(element, file)


def _pieces(element: Element, file: File) -> Iterator[Piece]:
    name = markup.name(element)
    if name in EDITORIAL:
        file.summary.skip("notes and other editorial matter", f"<{name}> in {file.name}")
    elif name in ("w", "pc"):
        tag = element.get("pos") or element.get("type") or element.get("msd", "")
        glued = element.get("join") in ("left", "both")
        form = markup.text(element)
        yield tags.Word(form, element.get("lemma", "_"), tag.removeprefix("UPosTag="), glued)
    else:
        yield (
            BOUNDARY if name in BLOCKS else " " * (name in BREAKS and element.get("break") != "no")
        )
        yield element.text or ""
        for child in element:
            if name != "choice" or markup.name(child) not in SUPERSEDED:
                yield from _pieces(child, file)
            yield "" if name == "choice" else child.tail or ""
        yield BOUNDARY if name in BLOCKS else ""


def _passages(source: Document, pieces: list[Piece], position: int) -> Iterator[Passage]:
    run: list[str | tags.Word] = []
    for piece in [*pieces, BOUNDARY]:
        if piece is not None:
            run.append(piece)
            continue
        if any(isinstance(piece, tags.Word) for piece in run):
            found = list(tags.sentence(source, [*_words(run)], position))
        else:
            text = " ".join("".join(map(str, run)).split())
            found = [Passage(source, text, position)] if text else []
        yield from found
        run, position = [], position + sum(len(passage.text) + 1 for passage in found)


def _words(run: list[str | tags.Word]) -> Iterator[tags.Word]:
    """Text between the tokens is searched too, as words without a lemma."""
    for piece in run:
        yield from (tags.Word(f, "_") for f in piece.split()) if isinstance(piece, str) else [piece]


def _header(header: Element) -> dict[str, str]:
    facts = {name: header.find(f".//{{*}}titleStmt/{{*}}{name}") for name in ("title", "author")}
    fields = {name: markup.text(fact) for name, fact in facts.items() if fact is not None}
    found = (date for path in DATES for date in header.iterfind(path))
    spellings = (date.get("when") or date.get("notBefore") or markup.text(date) for date in found)
    return fields | {"date": next((s for s in spellings if dates.year_of(s) is not None), "")}
