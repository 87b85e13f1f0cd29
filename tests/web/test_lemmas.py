"""The list of lemmas, and inducing from it."""

import psutil
from playwright.sync_api import expect

from tests.corpora import dictionary_rows, write_corpus


def test_the_list_shows_what_needs_attention(page, served, stored, tmp_path):
    (tmp_path / "words.tsv").write_text(dictionary_rows("river", "money"))
    stored.cluster("bank", dictionary=tmp_path / "words.tsv")
    page.get_by_role("link", name="wsigraph").click()
    row = page.locator("#lemmas tbody tr")
    expect(row.locator(".tag")).to_have_text(["1 new", "1 unnamed"])
    [change] = stored.ranking(["bank"]).change
    expect(row.locator(".change")).to_contain_text(f"{change:.2f} gained")
    sheet = served.get("lemmas/bank/sheet")
    assert served.get("lemmas/bank/attention")["unsure"] == len(sheet["unsure"])
    row.get_by_role("link", name="bank").click()
    expect(page.get_by_text("not in the dictionary")).to_have_count(1)


def test_a_folder_is_induced_with_progress_and_can_be_cancelled(page, served, stored, tmp_path):
    folder = write_corpus(tmp_path / "topics")  # a namesake of the stored corpus
    page.get_by_role("link", name="wsigraph").click()
    page.get_by_label("Find the senses of").fill("bank")
    expect(page.get_by_label("Corpus")).to_have_value("topics")
    page.get_by_label("Corpus").select_option("")
    page.get_by_label("Path", exact=True).fill(str(folder))
    page.get_by_text("Options").click()
    page.get_by_label("Kinds of hyperedge").fill("chain,ice")
    induce, outcome = page.get_by_role("button", name="Induce"), page.locator("#induction")

    induce.click()
    expect(outcome.locator("progress")).to_be_visible()
    assert served.post("induction", lemmas=["office"]).status_code == 400
    page.get_by_text("Cancel").click()
    expect(outcome).to_contain_text("Cancelled.")
    children = psutil.Process(served.process.pid).children()
    assert not [each for each in children if "spawn_main" in " ".join(each.cmdline())]
    assert len(stored.lemmas()) == 1

    induce.click()
    expect(outcome).to_contain_text("Done", timeout=180_000)
    expect(outcome).to_contain_text("Read ")
    assert served.get("induction")["step"] == "Storing bank"
    outcome.get_by_role("link", name=str(folder)).click()
    expect(page.locator("#matches")).to_have_text("100 of 100 lines")
