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
    """Score a method on a SemEval folder or a labelled table, beside the baselines.

    `options` are the command's, such as `method="nhc"`, `preset="qian"` or any parameter; those
    for reading files apply to `data`. No database is used.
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
