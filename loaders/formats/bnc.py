"""The XML edition of the British National Corpus, whose `hw` is the lemma."""

from collections.abc import Iterator

from wsigraph.loaders.reading import markup, tags, tei_header
from wsigraph.loaders.reading.documents import document
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.loaders.reading.passage import Passage

RECORDS = ("teiHeader", "s")


def recognises(file: File) -> bool:
    return markup.root(file) == "bncDoc"


def read(file: File) -> Iterator[Passage]:
    return tags.passages(file.name, _pieces(file))


def _pieces(file: File) -> Iterator[tags.Piece]:
    for element in markup.records(file, lambda element: markup.name(element) in RECORDS):
        if markup.name(element) == "s":
            yield from _words(element)
            yield tags.END
        else:
            genre = element.findtext(".//{*}classCode")
            yield document(file.name, tei_header.fields(element, file) | {"genre": genre})


def _words(sentence: Element) -> Iterator[tags.Word]:
    """The space after a word is inside its element."""
    glued = False
    for token in sentence.iter("{*}w", "{*}c", "{*}gap"):
        form = markup.text(token) if markup.name(token) != "gap" else " "
        tag = token.get("pos") or token.get("c5", "")
        # Punctuation gets a lemma too, since a token without one is matched by its spelling.
        lemma = token.get("hw", "_") if markup.name(token) == "w" else form
        yield tags.Word(form, lemma, tag, glued and not form[:1].isspace())
        glued = not (form + (token.tail or ""))[-1:].isspace()
