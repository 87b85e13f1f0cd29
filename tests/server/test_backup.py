import json
import shutil

import pytest

from wsigraph.core.errors import InputError, NotFoundError, UsageError
from wsigraph.graph.server import LocalServer, store
from wsigraph.graph.server.java import Java

NAMES = "MATCH (n:Sense) RETURN n.name ORDER BY n.name"


def dump_of_a_broken_store(server, dump, folder):
    """A sound archive of a database that cannot be opened."""
    shutil.copytree(server.root / "conf", folder / "conf")
    java = Java(server.release, folder)
    with dump.open("rb") as whole:
        java.admin("database", "load", "neo4j", "--from-stdin", stdin=whole)
    for file in folder.glob("data/databases/neo4j/neostore.*store*"):
        file.write_bytes(b"x" * 9000)
    java.admin("database", "dump", "neo4j", f"--to-path={folder}")
    return folder / "neo4j.dump"


def test_a_dump_comes_back_whole_and_a_bad_one_loses_nothing(
    own_server, tmp_path, cypher, db_command
):
    login, dump = own_server.start(), tmp_path / "my senses.dump"
    cypher(login, "CREATE (:Sense {name: 'river side'})")
    own_server.dump(dump)
    assert own_server.start().password == login.password
    cypher(own_server.start(), "CREATE (:Sense {name: 'later'})")

    whole, bad = dump.read_bytes(), tmp_path / "bad.dump"
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for content in (whole[:middle], flipped):
        bad.write_bytes(content)
        with pytest.raises(InputError, match="Nothing was changed"):
            own_server.restore(bad)
    with pytest.raises(InputError, match="its database does not start"):
        own_server.restore(dump_of_a_broken_store(own_server, dump, tmp_path / "broken"))
    assert cypher(own_server.start(), NAMES) == [["later"], ["river side"]]

    output, _ = db_command(own_server, "restore", dump, "--yes", "--json").communicate()
    assert json.loads(output) == {"restored": str(dump)}
    assert own_server.start().password == login.password
    assert cypher(own_server.start(), NAMES) == [["river side"]]


def test_restore_asks_first(tmp_path, db_command):
    (tmp_path / "a.dump").touch()
    command = db_command(LocalServer(tmp_path), "restore", tmp_path / "a.dump")
    assert "--yes" in command.communicate()[1]
    assert command.returncode == 2


def test_the_local_dump_does_not_pass_for_that_of_another_server(tmp_path, db_command):
    uri = "bolt://127.0.0.1:1"
    command = db_command(LocalServer(tmp_path), "dump", tmp_path / "a.dump", NEO4J_URI=uri)
    assert "NEO4J_URI" in command.communicate()[1]
    assert command.returncode == 2


def test_wrong_paths_are_refused(tmp_path):
    server, notes = LocalServer(tmp_path), tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(UsageError, match="exists already"):
        server.dump(notes)
    with pytest.raises(UsageError, match="no folder"):
        server.dump(tmp_path / "nowhere" / "a.dump")
    with pytest.raises(NotFoundError, match="no database"):
        server.dump(tmp_path / "a.dump")
    with pytest.raises(InputError, match="no file"):
        server.restore(tmp_path / "a.dump")
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("old", ["data", "data-before-restore"])
def test_a_restore_cut_off_between_its_renames_is_finished(tmp_path, old):
    (tmp_path / old / "old").mkdir(parents=True)
    (tmp_path / "data-restored" / "new").mkdir(parents=True)
    store.finish_swap(tmp_path)
    found = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*")}
    assert found == {"data/new", "data-before-restore/old"}
