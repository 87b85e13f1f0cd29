"""A lemma's lines as the page gets them. No edit changes these, and all else names them by row."""

from collections import defaultdict

from msgspec import Struct

from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.instance import PARTS_OF_SPEECH, Value
from wsigraph.senses.frequencies import is_sample
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize


class TextLine(Struct, frozen=True):
    """An instance, split around its target. `document` is a place in the text's `documents`."""

    id: str
    left: str
    form: str
    right: str
    document: int


class TextDocument(Struct, frozen=True):
    """A source, with its metadata as `fields`."""

    name: str
    year: int | None
    fields: dict[str, Value]


class Text(Struct, frozen=True):
    """`forms` has the inflected forms of each word that occurs in the lines."""

    digest: str
    lemma: str
    headword: str
    pos: str
    language: str
    corpus: str
    frequency: int
    sampled: bool
    lines: list[TextLine]
    documents: list[TextDocument]
    forms: dict[str, list[str]]


def text_digest(entry: Entry) -> str:
    """The same for entries whose rows hold the same instances."""
    return digest(entry.corpus, entry.frequency, entry.instances)


def text_of(entry: Entry) -> Text:
    """The entry's instances, split here because JavaScript counts characters in another way."""
    places: dict[tuple[str, str], int] = {}
    documents: list[TextDocument] = []
    lines = []
    for use in entry.instances:
        own = use.document
        place = places.setdefault((own.source, own.name), len(places))
        if place == len(documents):
            documents.append(TextDocument(own.name, own.year, own.metadata))
        lines.append(TextLine(use.id, use.text[: use.start], use.form, use.text[use.end :], place))
    return Text(
        digest=text_digest(entry),
        lemma=str(entry.lemma),
        headword=entry.lemma.text,
        pos=PARTS_OF_SPEECH.get(entry.lemma.pos, ""),
        language=entry.settings.language,
        corpus=entry.corpus,
        frequency=entry.frequency,
        sampled=is_sample(entry),
        lines=lines,
        documents=documents,
        forms=_forms(entry),
    )


def _forms(entry: Entry) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form in sorted({word for use in entry.instances for word in tokenize(use.text)}):
        if (lemma := lemmatize(form, entry.settings.language)) != form:
            forms[lemma].append(form)
    return dict(forms)
