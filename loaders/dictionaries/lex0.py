"""Dictionaries in TEI Lex-0 or TEI's own dictionary module, and so wsigraph's export too."""

from collections.abc import Iterator

from wsigraph.loaders.dictionaries.found import Example, Found, Sought
from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.text.sentences import tidy

ROOTS = ("TEI", "TEI.2", "teiCorpus", "text", "body", "entry")
# An entry within another is a homograph or a related word, and has senses of its own.
ENTRIES = ("entry", "hom", "re")
TARGETS = ("hi", "oRef", "oVar", "mentioned")
TRANSLATIONS = ("translationEquivalent", "translation", "trans")


def read(file: File, sought: Sought) -> Iterator[Found]:
    """The senses of the sought lemmas."""
    for outermost in markup.records(file, _is_outermost_entry):
        for entry in outermost.iter(*(f"{{*}}{name}" for name in ENTRIES)):
            pos = _part_of_speech(entry)
            spellings = [each for each in _headwords(entry) if sought.lemmas(each, pos)]
            if spellings:
                yield from _senses(entry, spellings[0], pos)


def _is_outermost_entry(element: Element) -> bool:
    return markup.name(element) == "entry" and not any(map(_is_entry, element.iterancestors()))


def _is_entry(element: Element) -> bool:
    return markup.name(element) in ENTRIES


def _headwords(entry: Element) -> list[str]:
    """A homograph without a form of its own has its entry's."""
    for holder in (entry, *entry.iterancestors()):
        forms = [each for each in holder.iterfind("{*}form") if each.get("type") != "inflected"]
        if orths := [orth for form in forms for orth in form.iter("{*}orth")]:
            return [_text(orth) for orth in orths]
    return []


def _part_of_speech(entry: Element) -> str:
    groups = [*entry.iterfind("{*}gramGrp"), *entry.iterfind("{*}form/{*}gramGrp")]
    for part in (part for group in groups for part in group):
        if markup.name(part) == "pos" or part.get("type") == "pos":
            return part.get("norm") or _text(part)
    return ""


def _senses(entry: Element, headword: str, pos: str) -> list[Found]:
    """An entry with one meaning may hold its definition itself."""
    tops = entry.findall("{*}sense") or ([entry] if entry.find("{*}def") is not None else [])
    below: dict[Element, list[Element]] = {
        top: top.findall(".//{*}sense") if top is not entry else [] for top in tops
    }
    ids = _ids([each for top in tops for each in (top, *below[top])])

    def found(element: Element) -> Found:
        return Found(
            headword,
            pos or _part_of_speech(element),
            f"line {element.sourceline}",
            ids[element],
            _definition(element),
            _joined(element.findall("{*}usg[@type='hint']") + element.findall("{*}gloss")),
            list(_examples(element)),
            [found(each) for each in below.get(element, ())],
        )

    return [found(top) for top in tops]


def _ids(senses: list[Element]) -> dict[Element, str]:
    """wsigraph's export notes the id that a sense had in the dictionary that it started from."""
    own = [markup.attributes(each).get("id", "") for each in senses]
    noted = [_joined(each.findall("{*}note[@type='entry']")) for each in senses]
    lasting = [note or id for note, id in zip(noted, own, strict=True)]
    numbers = [each.get("n", "") for each in senses]
    usable = (ids for ids in (lasting, own, numbers) if all(ids) and len(set(ids)) == len(ids))
    return dict(zip(senses, next(usable, own), strict=True))


def _definition(sense: Element) -> str:
    """In a bilingual dictionary, the translations."""
    cits = [each for each in sense.iterfind("{*}cit") if each.get("type") in TRANSLATIONS]
    translations = [part for cit in cits for part in cit.iter("{*}quote", "{*}orth")]
    return _joined(sense.findall("{*}def") or translations)


def _examples(sense: Element) -> Iterator[Example]:
    cits = [each for each in sense.iterfind("{*}cit") if each.get("type") not in TRANSLATIONS]
    for holder in (*cits, *sense.iterfind("{*}eg")):
        for quote in (*holder.iterfind("{*}quote"), *holder.iterfind("{*}q")):
            marks = [each for each in quote if markup.name(each) in TARGETS and _text(each)]
            if len(marks) == 1:
                start = len(markup.text_before(marks[0], quote))
                yield Example(markup.text(quote), (start, start + len(markup.text(marks[0]))))
            elif _text(quote):
                yield Example(markup.text(quote))


def _joined(elements: list[Element]) -> str:
    return "; ".join(filter(None, map(_text, elements)))


def _text(element: Element) -> str:
    return tidy(markup.text(element))
