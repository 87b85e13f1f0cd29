"""The report in Chromium. The workbench is the same page, so all this holds there too."""

import re
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np
import pypdfium2
import pytest
from msgspec.structs import replace as changed
from playwright.sync_api import expect
from scipy.spatial.distance import pdist

from tests.export.entries import edited_entry, make_entry
from tests.pages import draw_around, expect_lines, watch
from wsigraph.export.report.page import write_report
from wsigraph.senses.editing.wording import Define, Order

MARKUP = '</script><!--<script><img src=x onerror="window.ran=1"><a href="x">$data</a> %{x}'
FAR = "and so on " * 20
TEXTS = [
    "The bank in a town.",
    "The bank income grew.",
    "The bank in the city.",
    "The bank intends it.",
    "The bank in York.",
    "The river's  bank is café brown.",
    f"Rivers {FAR}by the bank had mud.",
    f"A muddy bank {FAR}of the river.",
]


@pytest.fixture
def opened(browser_page, tmp_path):
    """Opens a report, and afterwards checks that it raised no error and asked for nothing else."""
    path = tmp_path / "report.html"
    problems, requests = watch(browser_page)

    def open_report(*entries, at=""):
        write_report(entries, len(entries), path)
        browser_page.goto("about:blank")
        browser_page.goto(path.as_uri() + at)
        return browser_page

    yield open_report
    assert problems == []
    assert {url.partition("#")[0] for url in requests if url[:5] != "data:"} == {path.as_uri()}


@cache
def dated_entry():
    labels, years = [0] * 45 + [1] * 25, [1850] * 40 + [1990] * 30
    return make_entry(labels, years, [{"genre": ["news", "novel"][i % 2]} for i in range(70)])


def test_a_reader_goes_from_senses_and_figures_to_the_lines(opened):
    entry = dated_entry()
    page = opened(entry)
    expect(page.locator(".sense .name")).to_have_text([s.name for s in entry.inventory.senses])
    expect(page.locator(".sense .share")).to_have_text(["64%", "36%"])
    expect(page.locator("textarea, .actions, .granularity")).to_have_count(0)
    expect(page.locator("#map .point")).to_have_count(70)

    page.locator("#map .point").last.hover(force=True)
    expect(page.locator("#map .tip")).to_contain_text("of bank number 69")
    draw_around(page, page.locator("#map .point.tint-1"))
    expect_lines(page, 25, 70)

    page.locator("#timeline .tint-0 .point").nth(1).click()
    expect(page.locator(".line cite")).to_have_text([f"1990 · doc{i}.txt" for i in range(40, 45)])
    expect(page.locator("#map .point:not(.faint)")).to_have_count(5)
    expect(page.locator("#lines")).to_be_focused()

    page.select_option("#grouping", label="genre")
    expect(page.locator("#timeline .tick")).to_have_text(["news", "novel"])
    page.get_by_label("Evidence for 2").click()
    page.locator(".hyperedge", has_text="vault").click()
    expect_lines(page, 16, 70)


def test_the_figures_work_by_keyboard_and_as_tables(opened):
    page = opened(dated_entry())
    page.locator("#timeline svg").focus()
    for key in "ArrowRight", "ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    expect(page.locator("#timeline .tip")).to_contain_text("1990: 83%, 25 of 30 lines")
    page.keyboard.press("Enter")
    expect_lines(page, 25, 70)

    page.locator("#map svg").press("ArrowUp")
    sentence = page.locator("#map .tip .sentence").text_content()
    page.keyboard.press("Enter")
    expect(page.locator(".passage")).to_have_text(sentence)
    expect(page.locator("#lines")).to_be_focused()

    for figure in "#map", "#timeline":
        page.locator(figure).get_by_text("Table").click()
    expect(page.locator("#map td")).to_have_text(["45", "100%", "none", "25", "100%", "none"])
    expect(page.locator("#timeline td")).to_have_text(["40", "100%", "0%", "30", "17%", "83%"])


def test_the_address_holds_the_word_and_its_filters(opened):
    others = [make_entry([0], lemma=f"word{i}") for i in range(3)]
    page = opened(dated_entry(), *others)
    page.fill("#find-lemma", "nothing")
    expect(page.locator(".empty")).to_have_text("No lemma has “nothing” in it.")
    page.fill("#find-lemma", "bank")
    page.keyboard.press("Enter")
    page.select_option("#sense", "2")
    page.locator("#search").press_sequentially("number 4")
    expect_lines(page, 5, 70)
    expect(page).to_have_title("bank.n · sense 2 · “number 4” – wsigraph")
    bookmark = page.url[page.url.index("#") :]
    page.go_back()
    expect_lines(page, 25, 70)

    page = opened(*others, dated_entry(), at=bookmark)
    expect_lines(page, 5, 70)
    page.goto(page.url.replace(bookmark, "#/gone"))
    expect(page.get_by_role("alert")).to_contain_text("This report has no gone.")


def test_words_are_found_marked_and_kept_in_view(opened):
    page = opened(make_entry([0] * len(TEXTS), texts=TEXTS))
    for query in "river’s bank", "RIVER'S   bank", "cafe", "i5", "doc5":
        page.fill("#search", query)
        expect(page.locator(".line cite")).to_have_text(["doc5.txt"])
    page.fill("#search", "a(b")
    expect(page.locator("#lines")).to_contain_text("No line fits: “a(b”.")
    page.get_by_text("Show all lines").click()

    page.fill("#right", "in")
    expect(page.locator(".line mark")).to_have_text(["in"] * 3)
    page.fill("#right", "in*")
    expect_lines(page, 5, 8)
    page.fill("#right", "")
    page.fill("#left", "muddy")
    expect(page.locator(".line cite")).to_have_text(["doc7.txt"])

    page.evaluate("location.hash = '#/bank.n?with=river'")
    expect(page.locator(".line mark")).to_have_text(["river", "Rivers", "river"])
    for mark in page.locator(".line mark").all():
        expect(mark).to_be_in_viewport(ratio=0.9)


def test_the_lines_are_sorted_word_by_word_and_by_weight(opened):
    entry = make_entry([0] * 7 + [1], texts=TEXTS)
    memberships = entry.inventory.memberships.copy()
    memberships[3] = 0.55, 0.45
    page = opened(replace(entry, inventories=[replace(entry.inventory, memberships=memberships)]))
    page.select_option("#order", "right")
    words = [text.split()[1] for text in page.locator(".line .right").all_text_contents()]
    assert [word for word, _ in groupby(words)] == ["and", "had", "in", "income", "intends", "is"]
    page.select_option("#order", "left")
    expect(page.locator(".line cite").first).to_have_text("doc7.txt")
    page.select_option("#order", "doubt")
    expect(page.locator(".line .standing").first).to_have_text("55%")
    page.select_option("#only", "unsure")
    expect(page.locator(".line cite")).to_have_text(["doc3.txt"])
    radii = page.locator("#map .point").evaluate_all("all => all.map(each => each.r.baseVal.value)")
    assert np.argmin(radii) == 3


def test_every_line_is_reached_on_the_screen_and_printed_with_its_source(opened):
    page = opened(dated_entry())
    expect(page.locator(".line").first).to_be_visible()
    assert page.locator(".line").count() < 70
    page.keyboard.press("End")
    expect(page.locator(".line.cursor")).to_contain_text("number 69")
    expect(page.locator(".line.cursor")).to_be_in_viewport()

    sheets = pypdfium2.PdfDocument(page.pdf())
    text = " ".join(sheet.get_textpage().get_text_bounded() for sheet in sheets)
    assert "70 of 70 lines" in text
    for pattern in r"number (\d+)", r"doc(\d+)\.txt":
        assert set(re.findall(pattern, text)) == {str(i) for i in range(70)}


CONTRASTS = """() => {
  const luminance = (colour) => {
    const parts = colour.match(/[\\d.]+/g).map((part) => part / 255);
    const [r, g, b] = parts.map((c) => (c < 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return [...document.querySelectorAll(".senses .badge")].map((badge) => {
    const { color, backgroundColor } = getComputedStyle(badge);
    const ratio = luminance(color) / luminance(backgroundColor);
    return Math.max(ratio, 1 / ratio);
  });
}"""


def test_both_themes_have_contrast_and_a_phone_scrolls_past_the_map(opened, monkeypatch):
    monkeypatch.setattr("tests.export.entries.TOPICS", [["mud", "loan", "wing"]] * 12)
    page = opened(make_entry(list(range(12)) * 30, vectors=False))
    expect(page.locator("#map .point")).to_have_count(360)
    papers = set()
    for _ in "light", "dark":
        ratios = page.evaluate(CONTRASTS)
        assert len(set(ratios)) == 12 and min(ratios) >= 4.5
        papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        page.get_by_label("Switch between light and dark").click()
    assert len(papers) == 2

    # These lines are so alike that their points would lie on each other.
    circles = "all => all.map(each => [each.cx, each.cy, each.r].map(one => one.baseVal.value))"
    points = np.array(page.locator("#map .point").evaluate_all(circles))
    assert pdist(points[:, :2]).min() >= 2 * points[:, 2].max()

    page.keyboard.press("?")
    for term in "stability", "ice", "chain":
        expect(page.locator("dialog dt").get_by_text(term, exact=True)).to_be_visible()
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 375, "height": 700})
    expect(page.locator("#map svg")).to_have_css("touch-action", re.compile("pan-y"))
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_corpus_text_stays_text(opened):
    fields = [{MARKUP: "<b>a</b>" if i % 2 else MARKUP} for i in range(6)]
    entry = make_entry([0] * 6, None, fields, [f"😀{MARKUP} bank {i}" for i in range(6)])
    sense = changed(entry.inventory.senses[0], name=MARKUP, substitutes=(MARKUP,))
    inventory = replace(entry.inventory, senses=[sense])
    lemma = changed(entry.lemma, text=f"</title>{MARKUP}")
    page = opened(replace(entry, lemma=lemma, corpus=MARKUP, inventories=[inventory]))

    page.fill("#search", "<img src")
    expect(page.locator(".line mark")).to_have_text(["<img src"] * 6)
    page.locator(".line").first.click()
    expect(page.locator(".passage")).to_have_text(f"😀{MARKUP} bank 0")
    expect(page.locator(".passage .target")).to_have_text("bank")
    expect(page.locator(".sense .name")).to_have_text(MARKUP)
    expect(page.locator("#timeline .tick").last).to_have_text("<b>a</b>")
    assert MARKUP in page.title()
    assert page.locator("img, main a[href=x]").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_page_shows_an_edited_entry_under_the_numbers_that_commands_take(opened):
    page = opened(edited_entry(Define("1b", MARKUP), Order((2,))))
    expect(page.locator(".sense .badge")).to_have_text(["2", "1"])
    expect(page.locator(".subsense .badge")).to_have_text(["1a", "1b"])
    expect(page.locator(".subsense .definition")).to_have_text(MARKUP)
    page.get_by_label("Read sense 1b").click()
    expect(page.locator(".line .badge")).to_have_text(["1b"] * 5)
