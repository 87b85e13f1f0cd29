"""The JSON API, and whom it refuses."""

import re
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from wsigraph.web.endpoints import MOST_BYTES

TEXTS = ["The heron and reed by the bank had mud.", "None here.", "A loan from the bank's teller."]


def rename(revision, name="finance"):
    return {"revision": revision, "step": {"type": "rename", "sense": 1, "to": name}}


def test_strangers_are_refused_and_change_nothing(served):
    sheet = served.get("lemmas/bank/sheet")
    attempts = [("GET", "/"), ("GET", "/api/lemmas"), ("GET", "/api/openapi.json")]
    attempts += [("POST", "/api/lemmas/bank/edits")]
    strangers = [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": f"Bearer {served.key[:-1]}"}, 401),
        ({"Host": f"wsigraph.invalid:{served.port}"}, 403),
        ({"Host": "localhost.invalid"}, 403),
        ({"Origin": "http://wsigraph.invalid"}, 403),
        ({"Origin": f"http://127.0.0.1:{served.port + 1}"}, 403),
        ({"Origin": "null"}, 403),
    ]
    for method, path in attempts:
        for headers, status in strangers:
            response = served.request(method, path, headers, json=rename(sheet["revision"]))
            assert (response.status_code, list(response.json())) == (status, ["error"])
    assert served.get("lemmas/bank/sheet") == sheet

    own = {"Authorization": "", "Origin": served.origin}
    assert served.request("GET", f"/api/lemmas?key={served.key}", own).json()[0]["lemma"] == "bank"
    sockets = psutil.Process(served.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_bad_requests_get_a_reason_and_change_nothing(served):
    sheet = served.get("lemmas/bank/sheet")
    revision, edits = sheet["revision"], "/api/lemmas/bank/edits"
    misspelt = {"type": "exclude", "lines": {"filters": {"sense": 1, "colocate": "loan"}}}
    large = b" " * (MOST_BYTES + 1)
    for method, path, options, status, words in [
        ("POST", edits, {"data": large}, 413, "4,000,000 bytes"),
        ("POST", edits, {"data": iter([large])}, 413, "4,000,000 bytes"),
        ("POST", edits, {"data": b"\xff{"}, 400, "malformed"),
        ("POST", edits, {"json": {"step": {"type": "undo"}}}, 400, "revision"),
        ("POST", edits, {"json": {"revision": revision, "step": misspelt}}, 400, "colocate"),
        ("POST", edits, {"json": rename(revision, " ")}, 400, "A name needs"),
        ("POST", edits, {"json": rename("old")}, 409, "changed elsewhere"),
        (
            "POST",
            "/api/lemmas/bank/cut",
            {"json": {"revision": "", "granularity": 1}},
            409,
            "again",
        ),
        ("GET", "/api/lemmas/bank/cut?granularity=2", {}, 400, "<= 1"),
        ("GET", "/api/lemmas/bank/why", {}, 400, "lacks instance"),
        ("GET", "/api/lemmas/bank/why?instance=none", {}, 404, "no instance"),
        ("GET", "/api/lemmas/bank/file?suffix=a/b", {}, 400, "suffix"),
        ("GET", "/api/lemmas/banks/sheet", {}, 404, "did you mean bank"),
        ("GET", "/api/nothing", {}, 404, "openapi.json"),
    ]:
        response = served.request(method, path, **options)
        assert response.status_code == status and words in response.json()["error"], response.text
    assert served.get("lemmas/bank/sheet") == sheet


def test_of_edits_on_one_revision_only_one_lands(served, stored):
    revision, names = served.get("lemmas/bank/sheet")["revision"], ["a", "b", "c", "d"]
    with ThreadPoolExecutor(len(names)) as pool:
        sent = pool.map(lambda to: served.post("lemmas/bank/edits", **rename(revision, to)), names)
        statuses = [response.status_code for response in sent]
    assert sorted(statuses) == [200, 409, 409, 409]
    assert stored.senses("bank").name[0] == names[statuses.index(200)]


def test_the_description_is_whole_and_true(served):
    described = served.get("openapi.json")
    schemas = described["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/([\w.]+)", str(described))) == set(schemas)
    [line] = served.get("lemmas/bank/telling")[:1]
    values = {"instance": line, "granularity": 0.5, "suffix": "csv"}
    for path, methods in described["paths"].items():
        if operation := methods.get("get"):
            response = served.request("GET", path.format(lemma="bank"), params=values)
            [(media_type, content)] = operation["responses"]["200"]["content"].items()
            assert response.ok, response.text
            if name := content.get("schema", {}).get("$ref", "").rpartition("/")[2]:
                assert response.headers["content-type"] == media_type
                assert set(response.json()) == set(schemas[name]["properties"])


def test_tagging_follows_the_edits_and_a_file_needs_no_database(
    served, stored, serving, tmp_path, closed_port
):
    assert [line["sense"] for line in served.post("tag", texts=TEXTS).json()] == [
        "bank.2",
        "bank.1",
    ]
    assert served.post("tag", texts=[]).json() == []
    stored.rename("bank", 2, "shore")
    lines = served.post("tag", texts=TEXTS).json()
    assert lines[0]["name"] == "shore"
    assert [line["confidence"] for line in lines] == list(stored.tag(TEXTS).confidence)

    stored.export("bank", tmp_path / "bank.inventory")
    nowhere = f"bolt://127.0.0.1:{closed_port}"
    with serving("--inventory", tmp_path / "bank.inventory", uri=nowhere) as alone:
        assert alone.post("tag", texts=TEXTS).json() == lines
        assert alone.post("tag", texts=TEXTS, lemmas=["plant"]).status_code == 404
        assert [each["senses"] for each in alone.get("lemmas")] == [3]
        assert set(alone.get("openapi.json")["paths"]) == {"/api/lemmas", "/api/tag"}


@pytest.mark.parametrize(("key", "words"), [("short", "WSIGRAPH_KEY"), ("", "try --port 0")])
def test_a_weak_key_or_a_taken_port_stops_it(shared, wsigraph, monkeypatch, key, words):
    monkeypatch.setenv("WSIGRAPH_KEY", key)
    assert words in wsigraph("serve", "--port", shared.port, status=2 if key else 1).stderr
