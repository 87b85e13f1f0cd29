"""TEI, with running text or with <w> tokens. The header gives the title, author and date."""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import groupby

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import includes, limits, markup, tags, tei_header
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.loaders.reading.passage import Passage


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


ROOTS = ("TEI", "TEI.2", "teiCorpus")
BLOCKS = _names("""p ab head lg u item cell s speaker stage div trailer byline dateline salute
    signed titlePart castItem zone""")
# Outside a block, these only group blocks, and so need not be held in memory whole.
GROUPS = _names("text body front back group div sp list table row")
NOT_TEXT = _names("facsimile standOff fsdDecl")
EDITORIAL = _names("""note fw del figDesc desc rdg rdgGrp wit witDetail surplus am metamark index
    interp interpGrp span spanGrp fs binaryObject""")
BREAKS = _names("l lb pb cb gb gap space pause line addrLine")
SUPERSEDED = ("sic", "orig", "abbr", "am")  # in a <choice>
SPOKEN = re.compile(r"\S</[uw]>")  # the Spoken BNC2014 has a bare <text>, as vertical files do


class Sign(Enum):
    BOUNDARY = "a block begins or ends"
    JOIN = "a word goes on, whatever space is beside the break"
    GLUE = "no space comes between two tokens"


Piece = str | tags.Word | Sign


def recognises(file: File) -> bool:
    root = markup.root(file)
    return root in ROOTS or (root == "text" and bool(SPOKEN.search(file.head)))


def read(file: File) -> Iterator[Passage]:
    source, position, count, current = Document(file.name), 0, 0, None
    walk = _Walk(file)
    for element, holder in walk.records(file):
        work = next(element.iterancestors("{*}TEI", "TEI.2"), None)
        if work is not None and work is not current:
            name = holder.name
            if work.getparent() is not None:
                count += 1
                name = inside(name, markup.attributes(work).get("id", count))
            source, position, current = Document(name), 0, work
        if markup.name(element) == "teiHeader":
            is_of_corpus = work is None and markup.root(holder) == "teiCorpus"
            source = source if is_of_corpus else _described(source, element, holder)
        elif markup.name(element) not in NOT_TEXT:
            for passage in _passages(source, [*walk.finished(element, holder)], position):
                position = passage.position + len(passage.text) + 1
                yield passage


def _described(source: Document, header: Element, file: File) -> Document:
    return document(source.name, tei_header.fields(header, file))


def _groups(element: Element) -> bool:
    name = markup.name(element)
    if name in ROOTS or name.rstrip("0123456789") in GROUPS:
        return True
    return element.getparent() is None and name != "teiHeader"


def _is_record(element: Element) -> bool:
    return all(map(_groups, element.iterancestors()))


class _Walk:
    """Goes through a file and what it includes."""

    def __init__(self, file: File) -> None:
        self.includes = includes.Includes(file)
        self.depth = 0

    def records(self, file: File) -> Iterator[tuple[Element, File]]:
        """Each element that no block holds, with the file that it is in."""
        for element in markup.records(file, _is_record):
            if element.tag != includes.TAG or element.get("parse") == "text":
                yield element, file
            elif (target := self.includes.target(element, file)) is None:
                yield from ((fallback, file) for fallback in element.iterfind(includes.FALLBACK))
            elif not (target.is_listed and recognises(target)):  # or it would be read twice
                yield from self.records(target)

    def finished(self, element: Element, file: File) -> Iterator[Piece]:
        """An element's content, after any loose text between it and the one before."""
        before, parent = element.getprevious(), element.getparent()
        if before is not None:
            yield before.tail or ""
        elif parent is not None:
            yield parent.text or ""
        if _groups(element):
            yield (element[-1].tail if len(element) else element.text) or ""
        else:
            yield from self._pieces(element, file)

    def _pieces(self, element: Element, file: File) -> Iterator[Piece]:
        name = markup.name(element)
        if name in EDITORIAL:
            file.summary.skip("notes and other editorial matter", f"<{name}> in {file.name}")
        elif element.tag == includes.TAG:
            yield from self._included(element, file)
        elif name in ("choice", "app"):
            for reading in _reading(element):
                is_variant = markup.name(reading) == "rdg"
                yield from (self._content if is_variant else self._pieces)(reading, file)
        elif name in ("w", "pc"):
            yield from _token(element, [*self._content(element, file)])
        elif name in BLOCKS:
            yield Sign.BOUNDARY
            yield from self._content(element, file)
            yield Sign.BOUNDARY
        else:
            if element.get("break") == "no" or element.get("ref") == "char:EOLhyphen":
                yield Sign.JOIN
            elif name in BREAKS:
                yield " "
            yield from self._content(element, file)

    def _content(self, element: Element, file: File) -> Iterator[Piece]:
        self.depth += 1
        limits.check_depth(self.depth, file.name)  # the parser counts each included file apart
        has_text = markup.name(element) != "subst"
        yield (has_text and element.text) or ""
        for child in element:
            yield from self._pieces(child, file)
            yield (has_text and child.tail) or ""
        self.depth -= 1

    def _included(self, include: Element, file: File) -> Iterator[Piece]:
        target = self.includes.target(include, file)
        if target is None:
            yield from self._content(include, file)  # its <xi:fallback>
        elif include.get("parse") == "text":
            yield target.whole()
        else:
            yield from self._pieces(markup.tree(target), target)


def _reading(alternatives: Element) -> list[Element]:
    """The editor's reading in a <choice> or an <app>, or else the first."""
    if markup.name(alternatives) == "app":
        paths = ("{*}lem", "{*}rdgGrp/{*}lem", ".//{*}rdg")
        return [reading for path in paths for reading in alternatives.iterfind(path)][:1]
    return sorted(alternatives, key=lambda reading: markup.name(reading) in SUPERSEDED)[:1]


def _token(element: Element, content: list[Piece]) -> Iterator[Piece]:
    """A <w> or <pc>. The words inside one are the parts of a contraction or of a compound."""
    inner = [piece for piece in content if isinstance(piece, tags.Word)]
    lemma, tag = element.get("lemma", "_"), _tag(element)
    if element.get("force") == "weak" and not lemma.strip("_-¬"):  # a hyphen at a line's end
        yield Sign.JOIN
        return
    if element.get("join") in ("left", "both"):
        yield Sign.GLUE
    if inner and lemma == "_" and all(word.form.strip() for word in inner):
        for number, word in enumerate(_words(content)):
            yield word._replace(glued=number > 0)
    else:
        own = [(lemma, tag)] if lemma != "_" or not inner else []
        first, *others = own + [(word.lemma, word.tag) for word in inner]
        spelt: list[Piece] = [
            piece.form if isinstance(piece, tags.Word) else piece for piece in content
        ]
        yield tags.Word(_text(spelt), *first, others=tuple(others))
    if element.get("join") in ("right", "both"):
        yield Sign.GLUE


def _tag(element: Element) -> str:
    universal = re.search(r"UPosTag=(\w+)", element.get("msd", ""))
    names = ("pos", "type", "msd", "ana")
    tag = next(filter(None, map(element.get, names)), "")
    return universal[1] if universal else re.sub(r"^(#|mte:)", "", tag)


def _passages(source: Document, pieces: list[Piece], position: int) -> Iterator[Passage]:
    run: list[Piece] = []
    for piece in [*pieces, Sign.BOUNDARY]:
        if piece is not Sign.BOUNDARY:
            run.append(piece)
            continue
        if any(isinstance(piece, tags.Word) for piece in run):
            found = list(tags.sentence(source, [*_words(run)], position))
        else:
            found = [Passage(source, text, position)] if (text := _text(run)) else []
        yield from found
        run, position = [], position + sum(len(passage.text) + 1 for passage in found)


def _text(run: list[Piece]) -> str:
    """Running text, with each word that a break divides in one piece again."""
    parts: list[str] = []
    is_joining = False
    for piece in run:
        if piece is Sign.JOIN:
            while parts and not parts[-1].strip():
                parts.pop()
            if parts:
                parts[-1] = parts[-1].rstrip().rstrip("-¬\xad")
            is_joining = True
        elif isinstance(piece, str):
            parts.append(piece.lstrip() if is_joining else piece)
            is_joining = is_joining and not piece.strip()
    return " ".join("".join(parts).split())


def _words(run: list[Piece]) -> Iterator[tags.Word]:
    """Text between the tokens is searched too, as words without a lemma."""
    glued = False
    for is_text, group in groupby(run, lambda piece: isinstance(piece, str) or piece is Sign.JOIN):
        pieces = list(group)
        if is_text:
            pieces = [tags.Word(form, "_") for form in _text(pieces).split()]
        for piece in pieces:
            if isinstance(piece, tags.Word):
                yield piece._replace(glued=True) if glued else piece
            glued = piece is Sign.GLUE
