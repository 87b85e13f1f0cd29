"""An account of what was read and what was not."""

from msgspec import Struct


class Summary(Struct):
    """`skipped` and `notes` give, for each cause, how often it arose and where it first did.

    `formats` and `encodings` count the files that gave text. A workbook has no encoding.
    `included` has the size and time of each file that another drew in.
    """

    documents: int = 0
    sentences: int = 0
    words: int = 0
    skipped: dict[str, tuple[int, str]] = {}
    notes: dict[str, tuple[int, str]] = {}
    formats: dict[str, int] = {}
    encodings: dict[str, int] = {}
    included: dict[str, tuple[int, int]] = {}

    def count_file(self, format: str, encoding: str | None) -> None:
        _add_counts(self.formats, {format: 1})
        if encoding:
            _add_counts(self.encodings, {encoding: 1})

    def skip(self, cause: str, where: str, count: int = 1) -> None:
        _tally(self.skipped, cause, where, count)

    def note(self, cause: str, where: str, count: int = 1) -> None:
        _tally(self.notes, cause, where, count)

    def add(self, other: "Summary") -> None:
        self.documents += other.documents
        self.sentences += other.sentences
        self.words += other.words
        _add_counts(self.formats, other.formats)
        _add_counts(self.encodings, other.encodings)
        for cause, (count, where) in other.skipped.items():
            self.skip(cause, where, count)
        for cause, (count, where) in other.notes.items():
            self.note(cause, where, count)

    def remarks(self) -> str:
        """The sentences on what was skipped or assumed; empty if nothing was."""
        causes = {f"Skipped {cause}": tally for cause, tally in self.skipped.items()} | self.notes
        return " ".join(
            f"{cause}: {count:,} ({'first ' * (count > 1)}{where})."
            for cause, (count, where) in causes.items()
        )

    def __str__(self) -> str:
        documents = f"{self.documents:,} document{'s' * (self.documents != 1)}"
        return f"Read {self.words:,} words in {documents}. {self.remarks()}".strip()


def _add_counts(totals: dict[str, int], counts: dict[str, int]) -> None:
    for name, count in counts.items():
        totals[name] = totals.get(name, 0) + count


def _tally(tallies: dict[str, tuple[int, str]], cause: str, where: str, count: int) -> None:
    before, first = tallies.get(cause, (0, str(where)))
    tallies[cause] = before + count, first
