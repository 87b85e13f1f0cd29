"""What the spelling of a target and the words beside it say of its use."""

import re
from collections.abc import Container, Sequence

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.text.grammar import AUXILIARIES, DETERMINERS, OBJECTS, PREPOSITIONS, SUBJECTS

REACH = 40  # characters on each side
WORD_BEFORE = re.compile(r"(?<![\w-])([a-z]+(?:['’][a-z]+)?) +$")
WORD_AFTER = re.compile(r" +([a-z]+)(?![\w-])")
POSSESSOR = re.compile(r"\b(?!(?:it|s?he|that|there|who|what|let)\b)\w+ ?['’]s +$")
NEIGHBOUR_BEFORE = re.compile(r"\b([^\W\d]+)[ -]$")
NEIGHBOUR_AFTER = re.compile(r"[ -](?:of )?(?:(?:an?|the) )?([^\W\d]+)")


def neighbours(instances: Sequence[Instance]) -> np.ndarray:
    """A row for each instance: the word before its target, and the one after, past `of the`."""
    rows = []
    for use in instances:
        before = NEIGHBOUR_BEFORE.search(use.text[max(0, use.start - REACH) : use.start].lower())
        after = NEIGHBOUR_AFTER.match(use.text[use.end : use.end + REACH].lower())
        rows.append([match[1] if match else "" for match in (before, after)])
    return np.array(rows, str).reshape(-1, 2)


def usage(instances: Sequence[Instance]) -> np.ndarray:
    """A row for each instance: whether its target is a proper name, and an English verb.

    Each sign is 1 for yes, -1 for no, and 0 where the text does not show it.
    """
    forms = {use.form.lower() for use in instances}
    signs = [(is_name(use), is_verb(use, forms)) for use in instances]
    return np.array(signs, np.float32).reshape(-1, 2)


def is_name(use: Instance) -> int:
    """A capital says so, unless it begins a sentence or the word is all in capitals."""
    form = use.form
    if not form[:1].isupper():
        return -1
    before = use.text[max(0, use.start - REACH) : use.start].rstrip(" ")
    within_sentence = before[-1:].isalnum() or before.endswith((",", ";", "&"))
    return int(within_sentence and not form.isupper())


def is_verb(use: Instance, forms: Container[str]) -> int:
    """By the nearest function words, or by an ending added to another of the lemma's `forms`."""
    form = use.form.lower()
    text_before = use.text[max(0, use.start - REACH) : use.start].lower()
    before = WORD_BEFORE.search(text_before)
    after = WORD_AFTER.match(use.text[use.end : use.end + REACH].lower())
    previous, following = before[1] if before else "", after[1] if after else ""
    if form.endswith("ed") and any(form[:-cut] in forms for cut in (1, 2, 3)):
        return 1
    if previous in DETERMINERS or POSSESSOR.search(text_before):
        return 0 if form.endswith("ing") else -1
    if previous in PREPOSITIONS and previous != "to" and not form.endswith("ing"):
        return -1
    has_subject = previous in SUBJECTS or previous in AUXILIARIES
    has_object = following in OBJECTS or (previous == "to" and following in DETERMINERS)
    return int(has_subject or has_object)
