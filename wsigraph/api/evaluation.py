"""Scoring a method on labelled data."""

from collections.abc import Collection
from os import PathLike
from typing import Any

from wsigraph.api.keywords import listed, reading_and_choices
from wsigraph.evaluation.results import Results
from wsigraph.operations import evaluate as operation


def evaluate(
    data: str | PathLike[str],
    background: str | PathLike[str] | None = None,
    *,
    lemmas: str | Collection[str] | None = None,
    dictionary: str | PathLike[str] | None = None,
    **options: Any,
) -> Results:
    """Score a method beside the baselines, with no database.

    The result has `headline`, the tables `overall`, `by_pos` and `by_lemma`, and the `key`.

    Args:
        data: A SemEval folder, or a table with gold senses.
        background: Text for the models to learn from.
        lemmas: Those to score, if not all.
        dictionary: A file whose senses the instances are labelled with.
        **options: Those of `wsigraph evaluate`, such as `method` and `preset`. Those for
            reading files apply to `data`.

    Example:
        >>> evaluate("labelled.tsv", granularity=0.6).headline
    """
    reading, choices = reading_and_choices(options)
    return operation.evaluate(
        operation.EvaluateRequest(
            data=data,
            background=background,
            lemmas=listed(lemmas),
            choices=choices,
            reading=reading,
            dictionary=dictionary,
        )
    )
