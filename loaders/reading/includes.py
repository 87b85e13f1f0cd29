"""XInclude, from within the corpus's folder only."""

from pathlib import Path
from urllib.parse import unquote

from wsigraph.loaders.reading import limits, sources
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element

TAG = "{http://www.w3.org/2001/XInclude}include"
FALLBACK = "{http://www.w3.org/2001/XInclude}fallback"


class Includes:
    """Those of one file. Each target is given once, so that includes neither loop nor multiply."""

    def __init__(self, file: File) -> None:
        self.seen = {file.place.path.resolve()} if file.place else set()
        self.depths = {file.name: 0}

    def target(self, include: Element, file: File) -> File | None:
        """The file that an element of `file` includes; None, with a report, if it is not read."""
        href = include.get("href", "")
        path = _within_corpus(href, file)
        if not (path and file.place) or path in self.seen or include.get("xpointer"):
            cause = "XML includes that are missing, outside the folder, repeated or partial"
            file.summary.skip(cause, f"{href[:100]} in {file.name}")
            return None
        self.seen.add(path)
        file.summary.included[str(path)] = sources.state(path)
        name = path.relative_to(file.place.folder.resolve()).as_posix()
        target = File(name, lambda: path.open("rb"), file.options, file.language, file.summary)
        target.place = file.place._replace(path=path)
        self.depths[target.name] = self.depths[file.name] + 1
        limits.check_depth(self.depths[target.name], file.name, limits.INCLUDE_DEPTH)
        return target


def _within_corpus(href: str, file: File) -> Path | None:
    if not file.place or "\0" in (relative := unquote(href)):
        return None
    path = (file.place.path.parent / relative).resolve()
    return path if path.is_relative_to(file.place.folder.resolve()) and path.is_file() else None
