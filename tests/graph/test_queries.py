import neo4j
import pytest

from tests.corpora import PLAIN, TOPICS, topic_of
from tests.graph.snapshot import cypher, snapshot
from wsigraph import cypher as statements
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance
from wsigraph.graph import explore
from wsigraph.graph.captions import captions

RIVER = set(TOPICS["river"].split())


def test_every_named_query_gives_its_answer(bank, corpus, server):
    bank.induce("office", corpus, senses=2, **PLAIN)
    uses = bank.instances("bank")
    early, late = uses.id[0], uses.id[99]
    bank.move("bank", late, 1, only=True)
    cypher(
        server,
        "MATCH (use:Instance {id: $id})-[best:HAS_SENSE {weight: use.senseWeight}]->(), "
        "(rival:Sense {id: 'bank.1'}) SET best.weight = 0.51, use.senseWeight = 0.51 "
        "MERGE (use)-[has:HAS_SENSE]->(rival) SET has.weight = 0.49",
        id=early,
    )
    asked = set()

    def ask(name, **parameters):
        asked.add(name)
        return bank.query(name, **({"lemma": "bank"} if name != "lemmas" else {}), **parameters)

    assert list(ask("lemmas").instances) == [100, 40]
    assert list(ask("senses")["size"]) == [60, 40]
    assert list(ask("examples", sense=2, limit=3).text.map(topic_of)) == ["river"] * 3
    why = ask("why", instance=early)
    assert (why.sense[0], why.agreeing[0]) == ("bank.2", why.others[0])
    assert ask("hyperedges", sense="bank.2").eval("inside > 5 * outside").all()
    assert set(ask("chains", sense="bank.2").words[0]) & RIVER
    assert set(ask("collocates", sense="bank.2", limit=5).word) < RIVER
    assert list(ask("with-word", word="loan").sense) == ["bank.1"]
    forms = ask("forms")
    assert (set(forms.form), forms.instances.sum()) == ({"bank", "banks"}, 100)
    assert ask("ambiguous").loc[0, ["instance", "rival"]].tolist() == [early, "bank.1"]
    assert ask("overlap").query("sense == 'bank.2'").rival.tolist() == ["bank.1"]
    assert set(ask("similar-instances", instance=early).sense) == {"bank.2"}
    nearest = ask("nearest-senses").query("sense == 'bank.2'").iloc[0]
    assert nearest.near.startswith("office.")
    assert set(nearest.shared) & RIVER
    assert list(ask("decades").share) == [1, 0.6, 0.4, 1]
    assert list(ask("first-uses").year) == [1850, 1900]
    bank.timeline("bank", exact=True)
    assert list(ask("attestations").year) == [1900, 1950, 1850, 1900]
    assert list(ask("documents", sense="bank.1").document) == ["1900-money.txt", "1950-money.txt"]
    assert list(ask("methods").sizes) == [[60, 40]]
    assert list(ask("pinned").instance) == [late]
    assert list(ask("edits").edit) == ["move 1 instance to 1"]
    assert [len(examples) for examples in ask("picture").examples] == [3, 3]
    bank.demote("bank", 2, 1)
    river = bank.instances("bank").subsense[0]
    assert river in set(ask("subsenses").subsense)
    assert set(ask("examples", sense=river).text.map(topic_of)) == {"river"}
    assert set(ask("collocates", sense=river, limit=5).word) < RIVER
    assert asked | {"gaps", "thesaurus"} == set(explore.queries())  # those have tests of their own


@pytest.mark.parametrize("empty", [False, True], ids=["a lemma", "an empty graph"])
def test_no_query_on_one_lemma_scans_a_large_label(bank, server, empty):
    """The plans of a first write are kept while the graph grows, so they count too."""
    if empty:
        bank.drop(everything=True)
    cypher(server, "CALL db.clearQueryCaches()")
    small = ("Corpus", "WsigraphStore", "WsigraphDraft", "WsigraphTrash")
    small += ("WsigraphChanging", "WsigraphStandIn", "WsigraphDormant", "WsigraphUnlinked")
    names = [f"{f}/{name}" for f in ("explore", "read", "write") for name in statements.names(f)]
    of_all_lemmas = {"explore/lemmas", "explore/gaps", "read/lemmas", "read/holders"}

    def scans(plan):
        kind = plan["operatorType"].partition("@")[0]
        own = [plan["args"]["Details"]] if kind.endswith("Scan") else []
        return own + [scan for child in plan.get("children", ()) for scan in scans(child)]

    with neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
        found = {
            (name, scan)
            for name in set(names) - of_all_lemmas
            for scan in scans(driver.execute_query(f"EXPLAIN {statements.statement(name)}")[1].plan)
        }
    assert ("read/corpora", "corpus:Corpus") in found
    assert not [each for each in found if not each[1].partition(":")[2].startswith(small)]


@pytest.mark.parametrize(
    "statement",
    ["MATCH (n) DETACH DELETE n", "DROP CONSTRAINT wsigraph_key", "CREATE USER x SET PASSWORD $p"],
)
def test_a_query_cannot_write_unless_asked(bank, server, statement):
    before = snapshot(server)
    with pytest.raises(UsageError, match="write=True"):
        bank.query(statement, p="a long password")
    assert snapshot(server) == before


def test_a_query_writes_when_asked(bank):
    bank.query("MATCH (edge:Hyperedge {kind: $kind}) DETACH DELETE edge", kind="ice", write=True)
    kinds = bank.query("MATCH (edge:Hyperedge) RETURN DISTINCT edge.kind AS kind")
    assert list(kinds.kind) == ["chain"]


def test_browser_draws_the_picture(bank, server, browser_page):
    if not server.browser:
        pytest.skip("Browser is set up only on the local server.")
    from wsigraph.graph.server import browser_url

    [[key]] = cypher(server, "MATCH (lemma:Lemma) RETURN lemma.wsigraphKey")
    browser_page.goto(browser_url(server, explore.picture(key)))
    browser_page.fill("[data-testid=password]", server.password)
    browser_page.click("[data-testid=connect]")
    browser_page.get_by_text("You are connected").first.wait_for()
    browser_page.click("[data-testid=editor-Run]")
    browser_page.wait_for_selector("g.node")
    assert 8 < browser_page.locator("g.node").count() < 150
    browser_page.locator("g.node", has_text="bank").last.dispatch_event("click")
    panel = browser_page.get_by_test_id("viz-details-pane-properties-table").inner_text()
    assert panel.index("[bank") < panel.index("Vector")


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        ("We lose species of plant and animal life.", "species of plant and animal"),
        ("A plant of it.", "plant"),
        ("Internationalization of the plant for the workers.", "plant for the workers"),
    ],
)
def test_a_caption_ends_in_words_that_say_something(text, caption):
    use = Instance("", text, start := text.index("plant"), start + 5)
    assert captions(use, "en")["caption"] == caption
