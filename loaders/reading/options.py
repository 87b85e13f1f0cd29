"""The choices that say how files are read."""

from typing import Annotated

from msgspec import Meta, Struct


class ReadOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Each is needed only where the files do not speak for themselves."""

    format: Annotated[
        str | None,
        Meta(description="The files' format, such as lines, wrapped, csv, jsonl or vertical."),
    ] = None
    encoding: Annotated[
        str | None, Meta(description="The encoding, if not UTF-8, UTF-16 or the language's usual.")
    ] = None
    text_column: Annotated[
        str | None, Meta(description="The column that holds the text, by name or number.")
    ] = None
    left_column: Annotated[
        str | None, Meta(description="A concordance's column of left contexts.")
    ] = None
    key_column: Annotated[
        str | None, Meta(description="A concordance's column of the words that were found.")
    ] = None
    right_column: Annotated[
        str | None, Meta(description="A concordance's column of right contexts.")
    ] = None
    date_column: Annotated[
        str | None, Meta(description="The column or attribute that holds the date.")
    ] = None
    id_column: Annotated[str | None, Meta(description="The column that names each row.")] = None
    metadata: Annotated[
        str | None, Meta(description="A table of dates and other facts, a row for each document.")
    ] = None
    tagger: Annotated[
        str | None, Meta(description="A spaCy model, to find bank.n in untagged text.")
    ] = None
