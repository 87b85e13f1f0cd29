"""The files in a folder or under a pattern, with links followed."""

import glob
import heapq
import os
from pathlib import Path


def files(root: Path, pattern: tuple[str, ...]) -> set[Path]:
    """The files at or below a pattern's matches, and each folder that is not entered.

    `glob` is given one step at a time, since its `**` goes round a loop of links without end.
    """
    folders = _Folders(root)
    matches = [root]
    for step in pattern:
        if step == "**":
            matches = folders.below(matches)
        else:
            matches = [match for one in folders.entered(matches) for match in _named(one, step)]
    inside = (child for folder in folders.below(matches) for child in folder.iterdir())
    return {path for path in (*matches, *inside) if not _is_folder(path)} | folders.passed_over


def obstacle(path: Path) -> str:
    """Why a path of a listing is not read; empty for a file."""
    if not _is_folder(path):
        return "" if os.path.isfile(path) else "broken links, pipes and devices"  # noqa: PTH113
    return "links to folders that are read anyway" if _is_open(path) else "unreadable folders"


class _Folders:
    """A folder is read once, and under its own name rather than that of a link to it."""

    def __init__(self, root: Path) -> None:
        self.names = {root.resolve(): root}
        self.passed_over: set[Path] = set()

    def entered(self, paths: list[Path]) -> list[Path]:
        """Those of the paths that are folders to be read."""
        return list(filter(self._enters, sorted(filter(_is_folder, paths), key=_links_last)))

    def below(self, paths: list[Path]) -> list[Path]:
        """Those of the paths that are folders to be read, and all such below them."""
        found: set[Path] = set()
        waiting = sorted(map(_links_last, filter(_is_folder, paths)))
        while waiting:
            *_, folder = heapq.heappop(waiting)
            if folder not in found and self._enters(folder):
                found.add(folder)
                for child in filter(_is_folder, _named(folder, "*")):
                    heapq.heappush(waiting, _links_last(child))
        return list(found)

    def _enters(self, folder: Path) -> bool:
        if self.names.setdefault(folder.resolve(), folder) == folder and _is_open(folder):
            return True
        self.passed_over.add(folder)
        return False


def _named(folder: Path, pattern: str) -> list[Path]:
    return [folder / name for name in glob.glob(pattern, root_dir=folder)]  # noqa: PTH207


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises where it may not look


def _links_last(folder: Path) -> tuple[int, int, Path]:
    links = sum(part.is_symlink() for part in (folder, *folder.parents))
    return links, len(folder.parts), folder


def _is_open(folder: Path) -> bool:
    return os.access(folder, os.R_OK | os.X_OK)
