"""Editing in Chromium, on a real server and a real Neo4j."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.pages import draw_around, expect_lines

MARKUP = '<img src=x onerror="window.ran=1"> & </textarea>'


def saved(page, description):
    expect(page.locator("#notice")).to_contain_text(f"Saved. {description}")


def choose(page, *typed):
    """Take an option of each list that opens."""
    for text in typed:
        page.locator("dialog input").fill(text)
        page.keyboard.press("Enter")


def change(page, label, *typed):
    page.get_by_label(f"Change sense {label}", exact=True).click()
    choose(page, *typed)


def write(page, field, text):
    page.get_by_label(field, exact=True).fill(text)
    page.keyboard.press("Enter")


def expect_senses(page, *labels):
    expect(page.locator(".cards header .badge")).to_have_text(list(labels))


def entry_on(page):
    """All that the column of senses says."""
    fields = page.locator(".cards textarea").evaluate_all("all => all.map(each => each.value)")
    return fields, page.locator(".cards").text_content()


def test_each_kind_of_edit_is_stored_and_survives_a_restart(stored, serving, browser_page):
    with serving() as first:
        page = first.open_bank(browser_page)
        write(page, "Name of 1", "finance")
        saved(page, "Rename 1 to finance")
        write(page, "Definition of 1", MARKUP)
        saved(page, "Define 1")
        change(page, "2", "Move up")
        expect_senses(page, "2", "1", "3")
        change(page, "3", "Demote", "finance")
        expect_senses(page, "2", "1", "1a")
        change(page, "1a", "Promote")
        expect_senses(page, "2", "1", "3")
        change(page, "3", "Merge", "2")
        expect_senses(page, "2", "1")
        change(page, "2", "Split in two")
        expect_senses(page, "2", "1", "4")
        change(page, "4", "Exclude")
        expect_lines(page, 70, 90)

        page.get_by_label("Like lines follow").uncheck()
        page.get_by_label("Read sense 2").click()
        for key in "eEx1":  # four lines, with no wait between them
            page.keyboard.press(key)
        saved(page, "Move 1 instance to 1")
        expect_lines(page, 28, 90)
        page.keyboard.press("m")
        choose(page, "dyke")
        saved(page, "Move 1 instance to dyke")
        page.keyboard.press("u")
        expect_senses(page, "2", "1")
        page.keyboard.press("U")
        expect_senses(page, "2", "1", "5")

        page.keyboard.press("Escape")
        page.select_option("#only", "excluded")
        page.fill("#search", "1850")
        page.get_by_role("button", name="Restore").click()
        saved(page, "Restore 1 instance")
        before, sheet = entry_on(page), first.get("lemmas/bank/sheet")
        assert page.evaluate("window.ran") is None

    with serving() as second:
        assert second.get("lemmas/bank/sheet") == sheet
        page.goto(f"{second.url}#/bank")
        expect_lines(page, 70, 90)
        assert entry_on(page) == before
        page.keyboard.press("u")
        saved(page, "Undo: restore 1 instance")

    senses, lines = stored.senses("bank"), stored.instances("bank")
    assert list(senses["size"]) == [27, 41, 1]
    assert list(senses.name[1:]) == ["finance", "dyke"]
    assert senses.definition[1] == MARKUP
    assert sorted(lines.example.dropna()) == ["chosen", "rejected"]
    assert lines.pinned.sum() == 2


def test_lines_are_sent_by_lasso_and_by_dragging_and_others_follow(page, stored):
    expect(page.locator("#map .point")).to_have_count(90)
    draw_around(page, page.locator("#map .point.tint-2"))
    expect(page.locator("#selection")).to_have_text("20 lines ✕")
    page.get_by_label("Send to 1").click()
    saved(page, "Move 20 instances to 1")
    page.get_by_role("button", name="Undo", exact=True).click()
    change(page, "3", "Merge", "1")
    saved(page, "Merge 1 + 3")

    page.locator(".line").first.click(position={"x": 10, "y": 10})
    page.locator(".line").nth(3).click(modifiers=["Shift"])
    page.locator(".line").nth(1).drag_to(page.locator("#sense-2"))
    saved(page, "Move 4 instances to 2, and ")
    page.get_by_role("button", name="that followed").click()
    lines = stored.instances("bank")
    followers = lines[
        (lines.sense == "bank.2") & ~lines.pinned & lines.source.str.contains("blood")
    ]
    assert len(followers) > 0
    expect_lines(page, len(followers), 90)
    expect(page.locator(".line .standing").first).to_have_text("followed")
    page.keyboard.press("Enter")
    expect(page.locator(".reason")).to_contain_text("It followed a line that you sent here.")


def test_a_line_opens_its_context_and_its_reasons(page, archive):
    sentences = (archive.parent / "topics" / "1850-river.txt").read_text().splitlines()
    page.fill("#search", sentences[1])
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".passage")).to_have_text(" ".join(sentences[:5]))
    expect(page.locator(".reason")).to_contain_text("The clustering put it here.")
    expect(page.locator(".why .hyperedge").first).to_contain_text("agree")
    expect(page.locator(".near .badge")).to_have_text(["2"] * 4)
    page.reload()
    expect(page.locator(".passage .sentence")).to_have_text(sentences[1])


def test_a_cut_is_previewed_before_it_is_kept(page, served, stored):
    stored.cluster("bank", senses=1)
    page.reload()
    before = served.get("lemmas/bank/sheet")
    slider = page.get_by_label("Granularity")
    slider.fill("0.7")
    expect(page.locator(".trial")).to_contain_text("Preview: 3 senses")
    expect(page.locator(".actions, textarea")).to_have_count(0)
    page.get_by_text("50 lines would move").click()
    expect_lines(page, 50, 90)
    page.get_by_text("Discard").click()
    expect(page.locator(".sense")).to_have_count(1)
    assert served.get("lemmas/bank/sheet", reread="true") == before

    slider.fill("0.7")
    previewed = served.get("lemmas/bank/cut", granularity=0.7)
    page.get_by_role("button", name="Keep", exact=True).click()
    saved(page, "Cut at granularity 0.7")
    assert served.get("lemmas/bank/sheet", reread="true")["labels"] == previewed["labels"]


def test_an_export_is_downloaded(page):
    write(page, "Definition of 2", "the side of a river")
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        choose(page, "TEI")
    assert download.value.suggested_filename == "bank.xml"
    assert "the side of a river</def>" in download.value.path().read_text()


def test_an_edit_on_a_stale_view_is_refused(page, served, stored):
    other_tab = served.open_bank(page.context.new_page())
    change(other_tab, "3", "Merge", "1")
    saved(other_tab, "Merge")
    for key in "33":
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("Not saved. bank was changed elsewhere")
    expect_senses(page, "1", "2")

    stored.rename("bank", 2, "shore")
    write(page, "Definition of 2", "a long definition")
    expect(page.get_by_label("Name of 2")).to_have_value("shore")
    expect(page.locator(".unsaved textarea")).to_have_value("a long definition")
    assert not stored.instances("bank").pinned.any()
    assert stored.senses("bank").definition.isna().all()

    page.get_by_label("Definition of 2").press("Enter")
    saved(page, "Define 2")
    expect(page.get_by_role("alert")).to_have_count(0)


@contextmanager
def relay(uri):
    """A second address of the tests' Neo4j, and a function that cuts it off."""
    target, ends = urlsplit(uri), []
    listener = socket.create_server(("127.0.0.1", 0))

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection((target.hostname, target.port))
                ends.extend([near, far])
                for pair in (near, far), (far, near):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    def cut():
        for end in listener, *ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=accept, daemon=True).start()
    try:
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}", cut
    finally:
        cut()


def test_the_page_says_when_the_database_or_the_server_is_gone(
    stored, server, serving, browser_page
):
    with relay(server.uri) as (uri, cut), serving(uri=uri) as served:
        page = served.open_bank(browser_page)
        held = []
        page.route("**/figures*", lambda route: held.append(route))
        with page.expect_request("**/figures*"):
            write(page, "Name of 1", "finance")
        saved(page, "Rename")
        cut()
        write(page, "Name of 2", "shore")
        refusal = f"Not saved. Neo4j at {uri} does not answer"
        expect(page.get_by_role("alert")).to_contain_text(refusal)
        with page.expect_response("**/figures*") as late:
            held[0].continue_()
        late.value.finished()
        page.wait_for_timeout(200)
        assert late.value.status == 503
        assert refusal in page.get_by_role("alert").inner_text()
        served.stop()
        page.keyboard.press("x")
        expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator(".unsaved textarea")).to_have_value("shore")
    expect_lines(page, 90, 90)
    assert len(stored.query("edits", lemma="bank")) == 1
