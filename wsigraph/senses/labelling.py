"""From uses of several lemmas to their tags, with as little of the encoder as each needs."""

from collections.abc import Sequence

import numpy as np

from wsigraph.core.instance import Instance, Target
from wsigraph.core.inventory import NONE
from wsigraph.senses.neighbours import Exemplars, embed
from wsigraph.senses.shortcut import Guess
from wsigraph.senses.tagger import Tagger, Tags, rated


def label(
    taggers: Sequence[Tagger], uses: Sequence[Sequence[Instance]], thorough: bool = False
) -> list[Tags]:
    """The tags of each tagger's uses. With `thorough`, easy uses are read in full too."""
    guesses = {} if thorough else _guesses(taggers, uses)
    hard = list(uses)
    for place, guess in guesses.items():
        rows = np.flatnonzero(~guess.easy & (guess.copies == NONE))
        hard[place] = [uses[place][row] for row in rows.tolist()]
    vectors = _embed(taggers, [tagger.exemplars for tagger in taggers], hard)
    return [
        _completed(tagger, guesses[place], vectors[place])
        if place in guesses
        else tagger.tag(uses[place], vectors[place])
        for place, tagger in enumerate(taggers)
    ]


def _guesses(taggers: Sequence[Tagger], uses: Sequence[Sequence[Instance]]) -> dict[int, Guess]:
    shortcuts = {place: each.shortcut for place, each in enumerate(taggers) if each.shortcut}
    spaces = [shortcut.sketches for shortcut in shortcuts.values()]
    sketches = _embed([taggers[at] for at in shortcuts], spaces, [uses[at] for at in shortcuts])
    pairs = zip(shortcuts.items(), sketches, strict=True)
    return {place: shortcut.guess(own) for (place, shortcut), own in pairs if own is not None}


def _embed(
    taggers: Sequence[Tagger], spaces: Sequence[Exemplars], uses: Sequence[Sequence[Instance]]
) -> list[np.ndarray | None]:
    """Lemmas share the work on a text. With no use at all, no model is loaded."""
    if not any(uses):
        return [None] * len(uses)
    pairs = zip(taggers, uses, strict=True)
    return embed(spaces, [Target(tagger.lemma, own, len(own)) for tagger, own in pairs])


def _completed(tagger: Tagger, guess: Guess, vectors: np.ndarray | None) -> Tags:
    """The guess for easy uses. The rest go by their `vectors`, and copies by their originals'."""
    assert tagger.sketches
    usual = tagger.sketches.usual_loneliness
    tags = rated(guess.weights, guess.sublabels, guess.loneliness, usual)
    is_copy = guess.copies != NONE
    originals = tagger.exemplars.points[guess.copies[is_copy]]
    for rows, own in (is_copy, originals), (~guess.easy & ~is_copy, vectors):
        if rows.any():
            for column, values in zip(tags, tagger.tag((), own), strict=True):
                column[rows] = values
    return tags
