"""The words that some languages write as one with another: `hacerlo`, `والوقت`, `לעובד`.

The rules make many spellings that are no words. That is harmless, as no text has them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product

SPANISH_OBJECTS = ["lo", "la", "los", "las", "le", "les"]
SPANISH_PERSONS = ["me", "te", "se", "nos", "os"]
SPANISH_PRONOUNS = [
    *SPANISH_OBJECTS,
    *SPANISH_PERSONS,
    *map("".join, product(SPANISH_PERSONS, SPANISH_OBJECTS)),
    *("seme", "sete", "senos", "teme"),
]
SPANISH_VERB = re.compile(r".*[aeií]r")
SPANISH_COMMAND = re.compile(r".*(?:[aeé]n?|[aei]d|[ae]mos|haz|di|pon|sal)")
SPANISH_TENSE = re.compile(r".*(?:aba|ía|[ae]ra|[ae]se|iere|ste|ré|[aei]d[ao])(?:n|mos)?")
ACUTE = dict(zip("aeiou", "áéíóú", strict=True))
UNSTRESSED = str.maketrans("áéíóú", "aeiou")

ITALIAN_OBJECTS = ["lo", "la", "li", "le", "ne"]
ITALIAN_PRONOUNS = [
    *ITALIAN_OBJECTS,
    *("mi", "ti", "si", "ci", "vi", "gli"),
    *map("".join, product(["me", "te", "se", "ce", "ve", "glie"], ITALIAN_OBJECTS)),
]
ITALIAN_HOST = re.compile(r".*(?:ndo|[aei]te|iamo)")

ARABIC_CONJUNCTIONS = ["", "و", "ف"]
ARABIC_PREPOSITIONS = ["", "ب", "ل", "ك"]
ARABIC_ARTICLES = ["ال", "بال", "كال", "لل"]
ARABIC_PRONOUNS = ["ه", "ها", "هم", "هما", "هن", "ك", "كم", "نا", "ي"]
ARABIC_PRESENT = ("ي", "ت", "ن", "أ")  # how the forms begin that take the س of the future

HEBREW_PREFIXES = [
    "".join(parts)
    for parts in product(["", "ו"], ["", "ש", "כש"], ["", "ה", "ב", "ל", "כ", "מ", "מה"])
]


def attached(word: str, forms: Iterable[str], language: str) -> Iterator[tuple[str, str]]:
    """Each spelling of a form together with clitics, and that form."""
    if rule := RULES.get(language):
        yield from ((whole, form) for form in forms for whole in rule(word, form))


def is_impersonal(word: str, form: str) -> bool:
    """Whether a Spanish form is the infinitive or the gerund."""
    return form == word or form.endswith("ndo")


def _spanish(word: str, form: str) -> Iterator[str]:
    """Pronouns follow an infinitive, a gerund or a command, whose stress may then be written."""
    is_command = SPANISH_COMMAND.fullmatch(form) and not SPANISH_TENSE.fullmatch(form)
    if not SPANISH_VERB.fullmatch(word) or not (is_command or is_impersonal(word, form)):
        return
    plain = form.translate(UNSTRESSED)
    vowels = [place for place, letter in enumerate(plain) if letter in ACUTE]
    stressed = [plain[:at] + ACUTE[plain[at]] + plain[at + 1 :] for at in vowels[-3:]]
    for host in (plain, *stressed):
        yield from (host + pronoun for pronoun in SPANISH_PRONOUNS)
        if host.endswith("mos"):
            yield host[:-1] + "nos"  # vámonos


def _italian(word: str, form: str) -> Iterator[str]:
    if word.endswith("re") and (form == word or ITALIAN_HOST.fullmatch(form)):
        host = re.sub("r?re$", "r", form) if form == word else form
        yield from (host + pronoun for pronoun in ITALIAN_PRONOUNS)


def _arabic(word: str, form: str) -> Iterator[str]:
    """A word takes the article or a pronoun, but not both."""
    stem = re.sub("ة$", "ت", re.sub("ى$", "ا", form))
    hosts = [form, *(stem + pronoun for pronoun in ARABIC_PRONOUNS)]
    particles = ARABIC_PREPOSITIONS + ["س"] * form.startswith(ARABIC_PRESENT)
    phrases = [particle + host for particle in particles for host in hosts]
    phrases += [article + form for article in ARABIC_ARTICLES]
    if form.startswith("ل"):  # a third ل is not written
        phrases.append("ل" + form)
    return map("".join, product(ARABIC_CONJUNCTIONS, phrases))


def _hebrew(word: str, form: str) -> Iterator[str]:
    yield from (prefix + form for prefix in HEBREW_PREFIXES)
    if form.startswith("ו"):  # which is doubled inside a word
        yield from (prefix + "ו" + form for prefix in HEBREW_PREFIXES)


RULES: dict[str, Callable[[str, str], Iterator[str]]] = {
    "es": _spanish,
    "it": _italian,
    "ar": _arabic,
    "he": _hebrew,
}
