"""Wordnets: a file in WN-LMF, or one that is installed for the `wn` library."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wsigraph.core.errors import InputError, UsageError
from wsigraph.loaders.dictionaries.found import Example, Found, Sought
from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.text.sentences import tidy

ROOT = "LexicalResource"
RECORDS = ("LexicalEntry", "Synset")


def read(file: File, sought: Sought) -> list[Found]:
    """The senses of the sought lemmas in a WN-LMF file, where entries come before synsets."""
    senses: list[Found] = []
    by_synset: dict[str, list[Found]] = defaultdict(list)
    for record in markup.records(file, lambda element: element.tag in RECORDS):
        if record.tag == "Synset":
            for sense in by_synset.pop(record.get("id"), ()):
                sense.definition = tidy(record.findtext("Definition", ""))
                sense.examples += _examples(record)
            continue
        lemma = record.find("Lemma")
        if lemma is None:
            place = f"{file.name}, line {record.sourceline}"
            raise InputError(f"{place}: the LexicalEntry has no Lemma; give it one.")
        headword, pos = lemma.get("writtenForm", ""), lemma.get("partOfSpeech", "")
        for element in record.iterfind("Sense") if sought.lemmas(headword, pos) else ():
            place, id = f"line {element.sourceline}", element.get("id", "")
            senses.append(Found(headword, pos, place, id, examples=_examples(element)))
            by_synset[element.get("synset")].append(senses[-1])
    return senses


def installed(specifier: str, sought: Sought) -> Iterator[Found]:
    """The senses of the sought lemmas in a wordnet such as `oewn:2024`."""
    try:
        import wn
    except ImportError:
        raise UsageError(
            f"There is no file {specifier}. For an installed wordnet of that name, "
            "first run `pip install 'wsigraph[wordnet]'`."
        ) from None
    try:
        wordnet = wn.Wordnet(specifier, expand="", search_all_forms=False)
    except wn.Error:
        raise InputError(
            f"{specifier} is neither a file nor an installed wordnet; give a dictionary's path, "
            f"or run `python -m wn download {specifier}`."
        ) from None
    for word in (word for spelling in sought.by_spelling for word in wordnet.words(spelling)):
        for sense in word.senses():
            synset = sense.synset()
            examples = [Example(text) for text in (*sense.examples(), *synset.examples())]
            definition = tidy(synset.definition() or "")
            yield Found(word.lemma(), word.pos, sense.id, sense.id, definition, examples=examples)


def names_last(senses: Iterable[Found]) -> list[Found]:
    """A wordnet lists `Crane` before `crane`, but the common word's senses are the likelier."""
    return sorted(senses, key=lambda sense: sense.headword[:1].isupper())


def _examples(holder: Element) -> list[Example]:
    return [Example(markup.text(example)) for example in holder.iterfind("Example")]
