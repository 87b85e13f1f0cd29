"""Draft dictionary entries in TEI Lex-0, for a lexicographer to finish."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker

from wsigraph.core.entry import Entry
from wsigraph.core.instance import PARTS_OF_SPEECH, Instance
from wsigraph.core.inventory import Sense
from wsigraph.export.rows import xml_safe
from wsigraph.senses.rows import status

TEI = "http://www.tei-c.org/ns/1.0"
ID, LANGUAGE = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("id", "lang"))
MAKER = ElementMaker(namespace=TEI, nsmap={None: TEI})


def write_tei(entries: Iterable[Entry], path: Path) -> None:
    body, corpora, languages = _tag("body"), set(), set()
    for entry in entries:
        body.append(_entry(entry))
        corpora.add(entry.corpus)
        languages.add(entry.settings.language)
    header = _header(", ".join(sorted(filter(None, corpora))) or "a corpus", sorted(languages))
    document = etree.ElementTree(_tag("TEI", header, _tag("text", body), type="lex-0"))
    document.write(path, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _tag(name: str, *content: Any, **attributes: str) -> Any:
    return MAKER(name, *map(xml_safe, content), {k: xml_safe(v) for k, v in attributes.items()})


def _header(corpora: str, languages: list[str]) -> Any:
    terms = _tag("p", "An unpublished draft. Quotations remain under their sources' terms.")
    used = (_tag("language", code, ident=code, role="objectLanguage") for code in languages)
    return _tag(
        "teiHeader",
        _tag(
            "fileDesc",
            _tag("titleStmt", _tag("title", f"Draft entries from {corpora}", type="full")),
            _tag("publicationStmt", _tag("publisher"), _tag("availability", terms)),
        ),
        _tag("profileDesc", _tag("langUsage", *used)),
    )


def _entry(entry: Entry) -> Any:
    element = _tag(
        "entry",
        {ID: _xml_id(entry, "entry", str(entry.lemma)), LANGUAGE: entry.settings.language},
        _tag("form", _tag("orth", entry.lemma.text), type="lemma"),
        type="mainEntry",
    )
    if entry.lemma.pos:
        element.append(_tag("gramGrp", _tag("gram", PARTS_OF_SPEECH[entry.lemma.pos], type="pos")))
    uses, sizes = {use.id: use for use in entry.instances}, entry.inventory.size_by_id

    def sense_element(sense: Sense) -> Any:
        size = sizes[sense.id]
        frequency = f"{size} of {len(uses)} instances ({entry.shares[sense.id]:.0%})"
        return _tag(
            "sense",
            {ID: _xml_id(entry, "sense", sense.id)},
            *_wording(sense),
            _tag("usg", frequency, type="frequency"),
            *_standing(sense, status(entry.inventory, sense, size)),
            *_evidence(sense),
            *(_example(uses[id]) for id in sense.examples),
            *map(sense_element, sense.subsenses),
            n=sense.label,
        )

    element.extend(map(sense_element, entry.inventory.senses))
    return element


def _wording(sense: Sense) -> list[Any]:
    """The name stands in for a definition until there is one, and is then a hint."""
    found = [_tag("def", sense.definition or sense.name)]
    if sense.definition:
        found.append(_tag("usg", sense.name, type="hint"))
    if sense.kind != "meaning":
        found.append(_tag("note", sense.kind, type="kind"))
    return found


def _standing(sense: Sense, status: str | None) -> list[Any]:
    """The sense's id in the dictionary that it came from, and whether it is new or unattested."""
    notes = {"entry": sense.entry, "status": status}
    return [_tag("note", text, type=kind) for kind, text in notes.items() if text]


def _evidence(sense: Sense) -> list[Any]:
    """Substitutes are only "related": a model proposes opposites and co-hyponyms too."""
    found = []
    if sense.substitutes:
        words = (_tag("ref", word, type="entry") for word in sense.substitutes)
        found.append(_tag("xr", *words, type="related", subtype="substitute"))
    if sense.collocates:
        found.append(_tag("note", ", ".join(sense.collocates), type="collocates"))
    return found


def _example(use: Instance) -> Any:
    left, right = use.text[: use.start], use.text[use.end :]
    example = _tag("cit", _tag("quote", left, _tag("hi", use.form), right), type="example")
    source = [_tag("title", use.document.name)] if use.document.name else []
    if (year := use.document.year) is not None:
        source.append(_tag("date", str(year)))
    if source:
        example.append(_tag("bibl", *source))
    return example


def _xml_id(entry: Entry, kind: str, name: str) -> str:
    """A name that XML allows, which is the same in every export."""
    parts = ".".join(filter(None, [kind, entry.corpus, name]))
    return re.sub("[^A-Za-z0-9.-]", lambda match: f"_{ord(match[0]):x}_", parts)
