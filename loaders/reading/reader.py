"""The one way in: from any source to its sentences."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document
from wsigraph.loaders import formats
from wsigraph.loaders.reading import guard, in_memory, metadata, sources, verbatim, walking
from wsigraph.loaders.reading.files import HEAD, File, Place
from wsigraph.loaders.reading.limits import Metered
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.reading.summary import Summary
from wsigraph.loaders.reading.verbatim import Stretch, Transcript
from wsigraph.text.sentences import split

STDIN_NAME = "stdin"
ABOUT_THE_CORPUS = ("readme", "license", "licence", "copying")
STRAYS = """.ps .rtf .doc .odt .xls .ods .tar .zip .png .jpg .jpeg .gif .tif .tiff .svg .mp3 .wav
    .mp4 .xml .dtd .rng .xsd .xsl .css .js .py .ipynb .r .yaml .yml .toml .ini .log .bib .key .db"""
NOT_PLAIN_TEXT = frozenset(STRAYS.split())


class Reader:
    """Iterates once over a source's sentences, and fills in `summary` as it goes."""

    def __init__(self, source: Source, key: str, options: ReadOptions, language: str) -> None:
        self.source, self.key, self.options = source, key, options
        self.language, self.summary = language, Summary()
        self.file = partial(File, options=options, language=language, summary=self.summary)

    def __iter__(self) -> Iterator[Passage]:
        for _, passages in self._completed():
            for passage, document in passages:
                if passage.tokens or passage.mark:
                    yield passage._replace(document=document)
                else:
                    for offset, sentence in split(passage.text):
                        yield Passage(
                            document, sentence, passage.position + offset, line=passage.line
                        )

    def stretches(self) -> Iterator[Stretch]:
        """The same sentences, within the text as it was given, in place of iterating.

        A plain file's stretches add up to the file. Others give a line for each passage.
        """
        for file, passages in self._completed():
            file.transcript = Transcript()
            for passage, document in passages:
                yield from verbatim.stretches(passage._replace(document=document), file.transcript)
            if file.transcript and (rest := file.transcript.rest()).text:
                yield rest

    def _completed(self) -> Iterator[tuple[File, Iterator[tuple[Passage, Document]]]]:
        """Each file, and its passages with their documents as these are stored."""
        facts = []
        for path in metadata.paths(self.options):
            with explained(path.name):
                facts.append(metadata.Table(path, self.source, self.language))

        def completed(
            file: File, passages: Iterator[Passage]
        ) -> Iterator[tuple[Passage, Document]]:
            bare = document = None
            for passage in passages:
                if passage.document is not bare or document is None:
                    bare = passage.document
                    document = metadata.complete(bare, self.key, facts, file)
                yield passage, document

        return ((file, completed(file, passages)) for file, passages in self._files())

    def _files(self) -> Iterator[tuple[File, Iterator[Passage]]]:
        if sources.is_path(self.source):
            found = sources.listing(self.source)
            alone = not Path(self.source).expanduser().is_dir() and len(found) == 1
            folder = sources.root(self.source)
            listed = {path.resolve() for _, path in found if path.suffix.lower() == ".xml"}
            for name, path in found:
                yield from self._on_disk(name, Place(path, folder, listed), alone)
        elif sources.is_pipe(self.source):
            yield from self._piped()
        else:
            file = self.file("", io.BytesIO)
            yield file, _in_memory(self.source, file)

    def _on_disk(
        self, name: str, place: Place, alone: bool
    ) -> Iterator[tuple[File, Iterator[Passage]]]:
        path = place.path
        if self.options.metadata and path.resolve() in metadata.paths(self.options):
            return
        if problem := walking.obstacle(path):
            self.summary.skip(problem, name)
        elif path.suffix.lower() == ".zip":
            with _forgiven(self.summary, name, not alone), path.open("rb") as archive:
                for member, raw in sources.members(name, archive):
                    file = self.file(member if alone else f"{name}/{member}", raw)
                    yield file, _read(file, alone=False)
        else:
            file = self.file(name, lambda: path.open("rb"), place=place)
            yield file, _read(file, alone)

    def _piped(self) -> Iterator[tuple[File, Iterator[Passage]]]:
        """Lines are read as they come, so the format is judged by what has come so far."""
        with sources.open_pipe(self.source) as pipe:
            stream = io.BufferedReader(Metered(pipe, int), HEAD)
            file = self.file(STDIN_NAME, lambda: stream)
            file.start = stream.peek(HEAD)
            yield file, _read(file, alone=True, default="lines")


def _read(file: File, alone: bool, default: str = "text") -> Iterator[Passage]:
    """A file among others is skipped if it cannot be read at all, but never read by half."""
    path = PurePosixPath(file.name)
    if not alone and (path.name.startswith((".", "~$")) or path.stem.lower() in ABOUT_THE_CORPUS):
        file.summary.skip("hidden, README and licence files", file.name)
        return
    passages = _passages(file, alone, default)
    first = None
    with _forgiven(file.summary, file.name, not alone):
        first = next(passages, None)
    if first:
        yield first
        with explained(file.name):
            yield from passages


def _passages(file: File, alone: bool, default: str) -> Iterator[Passage]:
    format = formats.recognise(file)
    if not file.start:
        file.summary.skip("empty files", file.name)
    elif format or file.suffix == ".txt" or (file.encoding and file.suffix not in NOT_PLAIN_TEXT):
        if format is None:
            guard.check(file)
            format = formats.named(default)
        if formats.name_of(format) not in verbatim.FORMATS:
            file.transcript = None
        passages = format.read(file)
        if first := next(passages, None):
            file.summary.count_file(formats.name_of(format), file.decoded_as)
            yield first
            yield from passages
    elif alone:
        raise InputError(
            f"{file.name} is neither plain text nor in a known format; save it as text, or say "
            f"what it is with `encoding=` or `format=` ({', '.join(formats.available())})."
        )
    else:
        file.summary.skip("files that are not text or in a known format", file.name)


def _in_memory(source: Source, file: File) -> Iterator[Passage]:
    file.transcript = None
    yield from in_memory.passages(source, file)


@contextmanager
def _forgiven(summary: Summary, name: str, forgive: bool) -> Iterator[None]:
    try:
        with explained(name):
            yield
    except InputError as error:
        if not forgive:
            raise
        summary.skip("files that could not be read", str(error).rstrip("."))


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(
            f"{name} has bytes that do not fit its encoding; name the right one with `encoding=`."
        ) from None
    except PermissionError:
        raise InputError(f"{name} may not be read; change its permissions.") from None
    except (
        OSError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
        NotImplementedError,  # zipfile raises it for a compression method that it lacks
    ) as error:
        raise InputError(f"{name} cannot be read or unpacked ({error}); copy it again.") from None
