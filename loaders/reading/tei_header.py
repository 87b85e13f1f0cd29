"""The title, author and date in a TEI header."""

import re
from collections.abc import Iterator

from wsigraph.loaders.reading import dates, markup
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element

# Where a header dates the text itself, best first.
OF_THE_TEXT = [
    ".//{*}creation//{*}date",
    ".//{*}creation",
    ".//{*}origDate",
    ".//{*}origin",
    ".//{*}bibl[@type='firstEdition']//{*}date",
    ".//{*}correspAction//{*}date",
    ".//{*}settingDesc//{*}date",
    ".//{*}recording[@date]",
    ".//{*}sourceDesc//{*}date",
]
OF_THE_FILE = ".//{*}publicationStmt//{*}date"
# A range counts from its start. `date` and `value` are the BNC's, and TEI P4's.
POINTS = ("when", "from", "notBefore", "to", "notAfter")
ATTRIBUTES = [point + kind for point in POINTS for kind in ("", "-iso")] + ["date", "value"]
YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")


def fields(header: Element, file: File) -> dict[str, str]:
    """The properties of the header's document."""
    facts = {name: header.find(f".//{{*}}titleStmt/{{*}}{name}") for name in ("title", "author")}
    found = {name: markup.text(fact) for name, fact in facts.items() if fact is not None}
    # Even a date as vague as "12th century" shows that the file's own is not the text's.
    spellings = [spelling for path in OF_THE_TEXT for spelling in _spellings(header, path)]
    if not spellings and (spellings := list(_spellings(header, OF_THE_FILE))):
        file.summary.note("TEI documents dated only by their file's own publication", file.name)
    clear = (spelling for spelling in spellings if dates.year_of(spelling) is not None)
    return found | {"date": next(clear, spellings[0] if spellings else "")}


def _spellings(header: Element, path: str) -> Iterator[str]:
    """Each date at the path: in an attribute, as the text, or as the one year in the text."""
    for element in header.iterfind(path):
        stated = [element.get(name, "").partition("/")[0] for name in ATTRIBUTES]
        text = markup.text(element).strip()
        years = YEAR.findall(text)
        yield from filter(None, [*stated, text, *(years if len(years) == 1 else [])])
