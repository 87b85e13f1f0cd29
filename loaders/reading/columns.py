"""What a table's columns hold, judged by their names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wsigraph.loaders.reading.options import ReadOptions

# For each role, the usual names in order of preference, without case, spaces or punctuation.
USUAL = {
    "text": """text context sentence content body fulltext paragraph passage utterance tweet
        message comment review article abstract transcript speech texts sentences document""",
    "left": """left leftcontext contextleft contextbefore before pre contextegauche gauche
        linkerkontext kontextlinks links contextoizquierdo contestosinistro левыйконтекст""",
    "key": """kwic key node keyword queryitem match hit pivot center centre searchterm treffer
        suchwort центр""",
    "right": """right rightcontext contextright contextafter after post contextedroit droite
        rechterkontext kontextrechts rechts contextoderecho contestodestro правыйконтекст""",
    "span": "indexestargettoken",
    "start": "start targetstart tokenstart",
    "end": "end targetend tokenend",
    "lemma": "lemma headword targetword word",
    "pos": "pos partofspeech",
    "id": "id identifier instanceid docid documentid textid fileid",
    "date": """year date yearwritten datewritten published publicationdate publicationyear pubdate
        pubyear datepublished publishedat docyear docdate textyear textdate jahr datum datecreated
        created createdat datetime timestamp""",
}
CONCORDANCE = frozenset(["left", "key", "right"])
CHOOSABLE = ("key", "left", "right", "text", "id", "date")  # each by its option


@lru_cache(maxsize=2**12)
def plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)[:100].lower())


def find(role: str, names: Iterable[str], chosen: str | None = None) -> str | None:
    """The name that the user chose, else the most usual one for the role."""
    spellings = {plain(name): name for name in reversed(list(names))}
    wanted = [plain(chosen)] if chosen else USUAL[role].split()
    return next((spellings[name] for name in wanted if name in spellings), None)


@lru_cache(maxsize=2**8)
def roles(names: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """The column for each role; nothing at all unless some column holds text."""
    choices = chosen(options)
    found = {role: name for role in USUAL if (name := find(role, names, choices.get(role)))}
    if options.text_column or not found.keys() >= CONCORDANCE:
        found = {role: name for role, name in found.items() if role not in CONCORDANCE}
    return found if "text" in found or "key" in found else {}


def chosen(options: ReadOptions) -> dict[str, str]:
    """The column that the user named for each role that has one."""
    named = {role: getattr(options, f"{role}_column") for role in CHOOSABLE}
    return {role: name for role, name in named.items() if name}


def are_numbered(options: ReadOptions) -> bool:
    """Whether the text's columns are given by number, as in a table without a header."""
    return (options.text_column or options.key_column or "").isdecimal()


def has_sides(names: Sequence[str], options: ReadOptions) -> bool:
    """Whether there are a concordance's left and right contexts."""
    return all(find(role, names, chosen(options).get(role)) for role in ("left", "right"))
