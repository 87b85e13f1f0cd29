import json
from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import replace as changed
from playwright.sync_api import expect
from sklearn.metrics import silhouette_score

from tests.export.entries import edited_entry, make_entry
from wsigraph.export.report.page import write_report
from wsigraph.export.report.projection import project
from wsigraph.senses.editing.wording import Define, Order

MARKUP = '</script><!--<script><img src=x onerror="window.ran=1"><a href="x">$data</a> %{x}'


@pytest.fixture
def opened(browser_page, tmp_path):
    """Opens a report, and afterwards checks that it raised no error and asked for nothing else."""
    path, problems, requests = tmp_path / "report.html", [], []
    browser_page.on("console", lambda message: problems.append(message.text))
    browser_page.on("pageerror", problems.append)
    browser_page.on("request", lambda request: requests.append(request.url))

    def open_report(*entries):
        write_report(entries, len(entries), path)
        browser_page.goto(path.as_uri())
        return browser_page

    yield open_report
    assert problems == []
    assert requests == [path.as_uri()]


def dated_entry():
    labels, years = [0] * 45 + [1] * 25, [1850] * 40 + [1990] * 30
    return make_entry(labels, years, [{"genre": ["news", "novel"][i % 2]} for i in range(70)])


def test_a_reader_goes_from_senses_and_charts_to_the_passages(opened):
    entry = dated_entry()
    page = opened(entry)
    expect(page.locator("article .name")).to_have_text([s.name for s in entry.inventory.senses])
    expect(page.locator("article .share")).to_have_text(["64%", "36%"])
    expect(page.locator("#map .point")).to_have_count(70)

    page.locator("#map .point").last.hover(force=True)
    expect(page.locator("#tooltip")).to_contain_text("of bank number")

    page.locator("#timeline .point").nth(1).click(force=True)
    expect(page.locator("#passages")).to_contain_text("1990: 5 of 30 instances")
    page.get_by_text("Read all in the concordance").click()
    expect(page.locator("#lines summary cite")).to_have_text(
        [f"1990 · doc{i}.txt" for i in range(40, 45)]
    )

    page.select_option("#grouping", label="genre")
    expect(page.locator("#timeline .xtick")).to_have_text(["news (35)", "novel (35)"])

    page.locator(".hyperedge", has_text="vault").click()
    expect(page.locator("#matches")).to_have_text("16 of 70 instances")


def test_the_concordance_is_searched_filtered_and_sorted(opened):
    entry = dated_entry()
    memberships = entry.inventory.memberships.copy()
    memberships[7] = 0.55, 0.45
    page = opened(replace(entry, inventories=[replace(entry.inventory, memberships=memberships)]))
    lines = page.locator("#lines summary")
    expect(lines).to_have_count(30)
    page.click("#more")
    expect(lines).to_have_count(60)
    page.select_option("#order", "doubt")
    expect(lines.first).to_contain_text("number 7 had")
    page.fill("#search", "BÀNK number 4")
    expect(lines).to_have_count(11)
    page.select_option("#sense", "1")
    expect(lines).to_have_count(5)
    sizes = page.evaluate("document.getElementById('map').data[0].marker.size")
    assert np.argmin(sizes) == 7


def test_corpus_text_stays_text(opened):
    fields = [{MARKUP: "<b>a</b>" if i % 2 else MARKUP} for i in range(6)]
    entry = make_entry([0] * 6, None, fields, [f"😀{MARKUP} bank {i}" for i in range(6)])
    sense = changed(entry.inventory.senses[0], name=MARKUP, substitutes=(MARKUP,))
    inventory = replace(entry.inventory, senses=[sense])
    lemma = changed(entry.lemma, text=f"</title>{MARKUP}")
    page = opened(replace(entry, lemma=lemma, corpus=MARKUP, inventories=[inventory]))

    page.locator("#map .point").first.hover(force=True)
    expect(page.locator("#tooltip blockquote")).to_contain_text(f"😀{MARKUP} bank")
    expect(page.locator("#tooltip mark")).to_have_text("bank")
    expect(page.locator("article .name")).to_have_text(MARKUP)
    expect(page.locator("#timeline .xtick").last).to_have_text("<b>a</b> (3)")
    assert MARKUP in page.title()
    assert page.locator("img, main a[href=x]").count() == 0
    assert page.evaluate("window.ran") is None


def test_many_lemmas_are_listed_and_shown_one_at_a_time(opened):
    page = opened(dated_entry(), *(make_entry([0], lemma=f"word{i}") for i in range(40)))
    page.fill("#find-lemma", "word17")
    page.locator("nav a:visible").click()
    expect(page.locator("#headword")).to_have_text("word17")
    expect(page.locator("#map .point")).to_have_count(1)
    expect(page.locator("#time")).to_be_hidden()
    assert len(json.loads(page.locator("#data").text_content())) == 41


@pytest.mark.parametrize("vectors", [True, False])
def test_the_map_keeps_senses_apart(vectors):
    labels = [0, 1, 2] * 15
    _, points = project(make_entry(labels, vectors=vectors), 100)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * 45)
    assert np.array(labels)[distances.argmin(axis=1)].tolist() == labels


def test_a_large_entry_is_sampled_without_losing_a_small_sense():
    entry = make_entry([0] * 2000 + [1] * 5)
    rows, points = project(entry, 60)
    assert np.bincount(entry.inventory.labels[rows]).tolist() == [55, 5]
    assert silhouette_score(points, entry.inventory.labels[rows]) > 0


@pytest.mark.parametrize("size", [1, 3, 4, 9])
def test_few_instances_or_no_hyperedges_still_make_a_map(size):
    entry = make_entry([0] * size)
    bare = replace(entry.hypergraph, kinds={})
    for hypergraph in entry.hypergraph, bare, replace(bare, words=bare.words[:, :0]):
        _, points = project(replace(entry, hypergraph=hypergraph), 100)
        assert np.isfinite(points).all()
        assert len(np.unique(points, axis=0)) == size


def test_the_page_shows_an_edited_entry_under_the_numbers_that_commands_take(opened):
    page = opened(edited_entry(Define("1b", MARKUP), Order((2,))))
    expect(page.locator("article h2 .badge")).to_have_text(["2", "1"])
    expect(page.locator(".subsense h3 .badge")).to_have_text(["1a", "1b"])
    expect(page.locator(".subsense .definition")).to_have_text(MARKUP)
    page.locator(".subsense").get_by_text("5 instances").click()
    expect(page.locator("#lines summary .badge")).to_have_text(["1b"] * 5)
