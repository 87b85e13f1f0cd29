"""Finding a checkpoint, and keeping its prepared weights in the cache."""

import hashlib
import zipfile
from pathlib import Path

import numpy as np

from wsigraph.core.errors import UsageError, WsigraphError
from wsigraph.core.folders import cache, replacing
from wsigraph.core.progress import log
from wsigraph.models.encoder.weights import FILES, Weights, convert, read_config

FORMAT = 2  # of the prepared file
SMALL_FILES = FILES[:2]


def pin(name: str) -> tuple[str, str]:
    """A model's lasting name and revision: a folder's digest, or the commit last fetched."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return str(folder.resolve()), _digest(folder)
    pattern = _path(name, "*")
    if found := list(pattern.parent.glob(pattern.name)):
        return name, max(found, key=lambda path: path.stat().st_mtime).stem.rpartition("-")[2]
    return name, _fetch(name, None, FILES[:1]).name


def prepared(name: str, revision: str) -> Weights:
    path = _path(name, revision)
    if path.exists():
        try:
            with path.open("rb") as file, np.load(file) as archive:
                return dict(archive)
        except (zipfile.BadZipFile, ValueError, EOFError, OSError):
            log.warning("The prepared copy of the model %s is damaged.", name)

    log.info("Preparing the model %s; this happens once.", name)
    folder = Path(name)
    if not folder.is_absolute():
        # What is wrong with the small files is said before the weights come.
        read_config(_complete(_fetch(name, revision, SMALL_FILES), name, SMALL_FILES), name)
        folder = _complete(_fetch(name, revision, FILES), name)
    elif not folder.is_dir() or _digest(folder) != revision:
        raise WsigraphError(
            f"The model in {name} has changed or gone since these senses were made; "
            "restore it, or run `wsigraph induce` again."
        )
    weights = convert(folder, name, revision)
    with replacing(path) as draft:
        np.savez(draft, allow_pickle=False, **weights)
    return weights


def _path(name: str, revision: str) -> Path:
    if revision != "*" and not revision.isalnum():  # it may come from an imported file
        raise UsageError(f"{revision!r} is no revision of {name}; run `wsigraph induce` again.")
    key = hashlib.sha256(f"{FORMAT} {name}".encode()).hexdigest()[:16]
    return cache("encoders") / f"{key}-{revision}.npz"


def _fetch(name: str, revision: str | None, files: tuple[str, ...]) -> Path:
    import httpx2
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(files)))
    except GatedRepoError as error:
        raise WsigraphError(
            f"The model {name} is gated; accept its terms on huggingface.co, and set HF_TOKEN."
        ) from error
    except RepositoryNotFoundError as error:
        raise WsigraphError(
            f"The model {name} is no folder, and huggingface.co has no such public model; "
            "check the name, or set HF_TOKEN for a private one."
        ) from error
    except (OSError, ValueError, httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise WsigraphError(
            f"The model {name} is no folder and could not be fetched from huggingface.co "
            f"({type(error).__name__}); check the name and the network or proxy, "
            "or give `model=` a folder."
        ) from error


def _complete(folder: Path, name: str, files: tuple[str, ...] = FILES) -> Path:
    if missing := [file for file in files if not (folder / file).is_file()]:
        raise UsageError(
            f"The model {name} has no {' or '.join(missing)}; "
            "save it to a folder with transformers' save_pretrained, and give that to `model=`."
        )
    return folder


def _digest(folder: Path) -> str:
    whole = hashlib.sha256()
    for name in FILES:
        with (_complete(folder, str(folder)) / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:40]
