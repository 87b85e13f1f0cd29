"""From a dictionary in any format to an article for each wanted lemma."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from wsigraph.core.article import Article, Listed
from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document, Instance, Lemma
from wsigraph.core.progress import log, note_if_slow
from wsigraph.loaders.dictionaries import lex0, table, wordnets
from wsigraph.loaders.dictionaries.found import Example, Found, Sought, word_class
from wsigraph.loaders.matching.matcher import Matcher
from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import marked
from wsigraph.loaders.reading.reader import explained
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.resemblance import outline
from wsigraph.text.sentences import tidy
from wsigraph.text.tokens import placed

MOST_SENSES = 1000  # of a lemma; the OED's `run` has 645
MOST_EXAMPLES = 20_000
LONGEST_TEXT = 5000
LEAST_RESEMBLANCE = 0.6  # of a word to the lemma, to pass for it in an old spelling
WORDNET_NAME = re.compile(r"[\w-]+(:[\w.+*-]+)?")


def read_articles(
    dictionary: str | os.PathLike[str], lemmas: Mapping[Lemma, Sequence[str]], language: str
) -> dict[Lemma, Article]:
    """Each lemma's article, which is empty if the dictionary lacks it. It must have some lemma."""
    path, sought = Path(dictionary).expanduser(), Sought(lemmas, language)
    found = defaultdict(list)
    with explained(path.name), note_if_slow(f"Reading {path.name}."):
        for sense in _senses(path, sought):
            for lemma in sought.lemmas(sense.headword, sense.pos):
                found[lemma].append(sense)
    articles = {
        lemma: _article(path.name, found[lemma], Matcher(Lemma(lemma.text), language, variants))
        for lemma, variants in lemmas.items()
    }
    lacking = [str(lemma) for lemma, article in articles.items() if not article.listed]
    names = ", ".join(lacking[:10]) + " and others" * (len(lacking) > 10)
    if lacking and len(lacking) == len(articles):
        raise InputError(f"{path.name} has no sense of {names}; check its headwords.")
    if lacking:
        log.warning("%s has no sense of %s.", path.name, names)
    return articles


def _senses(path: Path, sought: Sought) -> Iterable[Found]:
    if not path.exists() and WORDNET_NAME.fullmatch(str(path)):
        return wordnets.names_last(wordnets.installed(str(path), sought))
    if not path.is_file():
        raise InputError(f"{path} is not a file; give a table, a TEI file or a wordnet.")
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), sought.language, Summary())
    root = markup.root(file)
    if root == wordnets.ROOT:
        return wordnets.names_last(wordnets.read(file, sought))
    if root in lex0.ROOTS:
        return lex0.read(file, sought)
    if root:
        raise InputError(f"{path.name}, line 1: <{root}> is not TEI or WN-LMF; give one of those.")
    return table.read(file, sought)


def _article(source: str, found: Sequence[Found], matcher: Matcher) -> Article:
    found = list(_with_meaning(found, source))
    every = [each for sense in found for each in (sense, *sense.subsenses)]
    _check_size(every, source)
    ids = iter(_ids(found, source))
    listed = []
    ranks: Counter[str] = Counter()
    for sense in found:
        ranks[word_class(sense.pos)] += 1
        parent = ""
        for each in (sense, *sense.subsenses):
            examples = tuple(as_use(example, matcher) for example in dict.fromkeys(each.examples))
            rank = ranks[word_class(sense.pos)]
            listed.append(Listed(next(ids), each.definition, each.name, examples, parent, rank))
            parent = parent or listed[-1].id
    return Article(source, tuple(listed))


def _with_meaning(found: Iterable[Found], source: str) -> Iterator[Found]:
    for sense in found:
        if sense.is_blank:
            log.warning("%s, %s: a sense with no definition is left out.", source, sense.place)
        else:
            sense.subsenses = list(_with_meaning(sense.subsenses, source))
            yield sense


def _check_size(senses: Sequence[Found], source: str) -> None:
    if len(senses) > MOST_SENSES or sum(len(each.examples) for each in senses) > MOST_EXAMPLES:
        raise InputError(
            f"{source}, {senses[0].place}: {senses[0].headword} has over {MOST_SENSES:,} senses "
            f"or {MOST_EXAMPLES:,} examples; give rows of one sense the same id, or fewer rows."
        )
    for sense in senses:
        texts = sense.definition, sense.name, sense.id, *(each.text for each in sense.examples)
        if max(map(len, texts)) > LONGEST_TEXT:
            raise InputError(
                f"{source}, {sense.place}: a definition or example has over {LONGEST_TEXT:,} "
                "characters; shorten it."
            )


def _ids(found: Sequence[Found], source: str) -> list[str]:
    """The dictionary's own ids, or else the senses' numbers.

    Where homographs or parts of speech are numbered alike, an id gets its headword before it.
    """
    numbered = []
    for number, sense in enumerate(found, 1):
        numbered.append((sense, sense.id or str(number)))
        numbered += [(s, s.id or f"{number}.{at}") for at, s in enumerate(sense.subsenses, 1)]
    counts = Counter(id for _, id in numbered)
    places: dict[str, str] = {}
    for sense, id in numbered:
        if counts[id] > 1:
            id = ".".join(filter(None, [sense.headword, sense.pos.strip(" ."), id]))
        if id in places:
            raise InputError(
                f"{source}, {sense.place}: the id {id} is also on {places[id]}; change one."
            )
        places[id] = sense.place
    return list(places)


def as_use(example: Example, matcher: Matcher) -> Instance:
    """An example as a use. One that lacks the lemma is read as "lemma: example"."""
    if example.span and example.text[slice(*example.span)].strip():
        passage = marked(Document(), example.text, *example.span)
        assert passage.mark
        return Instance("", passage.text, *passage.mark[:2])
    text, lemma = tidy(example.text), matcher.lemma.text
    spans = matcher.written(text) or _resembling(text, matcher)
    return Instance("", text, *spans[0]) if spans else Instance.glossing(lemma, text)


def _resembling(text: str, matcher: Matcher) -> list[tuple[int, int]]:
    """The word most like the lemma, since old quotations have spellings of their own."""
    lemma = outline(matcher.texts[0])
    spans, words = placed(text, matcher.language)
    likeness = [SequenceMatcher(None, lemma, outline(word)).ratio() for word in words]
    best = max(likeness, default=0)
    return [spans[likeness.index(best)]] if best >= LEAST_RESEMBLANCE else []
