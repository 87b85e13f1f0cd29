"""The `wsigraph` command: arguments and printing. Heavy imports wait until a command runs."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
from types import FrameType
from typing import Annotated

import typer

from wsigraph.cli import corpus, data, db, edit, evaluate, explore, induce, scan, serve, timeline
from wsigraph.cli.options import Command
from wsigraph.cli.output import harmless, with_flags
from wsigraph.core.errors import UsageError, WsigraphError
from wsigraph.core.progress import log

SECONDS_TO_UNWIND = 1.5
PANELS: dict[str, list[Command]] = {
    "Check a corpus": [corpus.corpus],
    "Find senses": [
        induce.demo,
        induce.induce,
        scan.scan,
        induce.load,
        induce.cluster,
        induce.parameters,
    ],
    "Study them": [
        serve.serve,
        explore.senses,
        explore.gaps,
        timeline.timeline,
        explore.query,
        explore.browse,
        data.report,
    ],
    "Use them": [data.tag, data.export, data.import_, data.drop],
    "Measure": [evaluate.evaluate, evaluate.score],
}

app = typer.Typer(
    help="Find a word's senses in a corpus, and keep them in Neo4j. Start with `wsigraph demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in PANELS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)
app.add_typer(edit.app, name="edit", rich_help_panel="Study them")
app.add_typer(db.app, name="db", rich_help_panel="Use them")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"wsigraph {version('wsigraph')}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        wipe = "\r\x1b[K" * sys.stderr.isatty()  # a progress bar redraws itself on the next line
        print(wipe + harmless(with_flags(record.getMessage())), file=sys.stderr, flush=True)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Unwind, but do not wait for a slow statement: every write is safe to cut off."""
    timer = threading.Timer(SECONDS_TO_UNWIND, os._exit, [130])
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt


def main() -> None:
    # Modules and dictionaries are most of a command's objects, and they are never garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    log.addHandler(_Notes())
    log.setLevel(logging.INFO)
    log.propagate = False
    signal.signal(signal.SIGINT, _interrupt)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="wsigraph")
    except KeyboardInterrupt:  # before Typer has taken over
        sys.exit(130)
    except WsigraphError as error:
        log.error("%s", error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        where = error.filename2 or error.filename or "a file"
        log.error(
            "Cannot use %s (%s); check the path and the disk.", where, error.strerror or error
        )
        sys.exit(1)
