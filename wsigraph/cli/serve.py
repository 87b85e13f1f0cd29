"""The command that opens the workbench."""

import sys
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from wsigraph.cli.options import SERVER, Json, with_options
from wsigraph.cli.output import to_json
from wsigraph.core.progress import log

if TYPE_CHECKING:
    from wsigraph.graph.connection import Connection

Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="0 takes any that is free. Default: 7470.")
]
Inventory = Annotated[Path | None, typer.Option(help="Serve only tagging by this saved inventory.")]


@with_options(connection=SERVER)
def serve(
    port: Port = None, inventory: Inventory = None, json: Json = False, *, connection: "Connection"
) -> None:
    """Open the workbench in a browser, to read and edit senses. It also serves a JSON API."""
    import webbrowser

    from wsigraph.web.server import serve_inventory, serve_workbench

    def announce(url: str) -> None:
        print(to_json({"url": url}) if json else url, flush=True)
        if not json:
            log.info("Whoever has this link on this computer can use it. Press Ctrl-C to stop.")
        if sys.stdout.isatty() and not (json or inventory):
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    if inventory:
        serve_inventory(inventory, port, announce)
    else:
        serve_workbench(connection, port, announce)
