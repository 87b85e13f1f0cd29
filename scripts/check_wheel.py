"""Build the wheel, install it in a clean environment outside the checkout, and run the demo."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def check(folder: Path) -> None:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NEO4J_")}
    environment["WSIGRAPH_HOME"] = str(folder / "home")
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # only what is imported gets compiled, once

    def run(*command: object) -> bytes:
        return subprocess.check_output(list(map(str, command)), cwd=folder, env=environment)

    uv = (sys.executable, "-m", "uv")
    run(*uv, "build", "--quiet", "--out-dir", folder, CHECKOUT)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"wsigraph"}, f"the wheel installs {tops}"

    run(*uv, "venv", "--quiet", "--python", sys.executable, "venv")
    run(*uv, "pip", "install", "--quiet", "--python", "venv", wheel)
    wsigraph = folder / "venv" / "bin" / "wsigraph"
    try:
        lemmas = json.loads(run(wsigraph, "demo", "--sample", 100, "--json"))
        assert sum(len(lemma["senses"]) > 1 for lemma in lemmas) >= 3, "the demo found no senses"
        assert json.loads(run(wsigraph, "query", "senses", "plant", "--json"))
        run(wsigraph, "report", "plant")
    finally:
        run(wsigraph, "db", "stop")
    print(f"{wheel.name} works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
