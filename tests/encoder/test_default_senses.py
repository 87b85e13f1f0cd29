"""A floor under the default settings' accuracy, on made-up sentences."""

import pytest

from wsigraph.clustering._rule import Scale, learned
from wsigraph.evaluation.found import found_senses
from wsigraph.evaluation.hard import hard_measures
from wsigraph.operations.fit import FitRequest, fit

SENTENCES = {
    "season": """The snow had melted by early spring.
        We plan to marry in the spring of next year.
        Every spring the swallows return to the barn.
        It was a cold, wet spring, and the harvest came late.
        The election will be held in the spring.
        By spring the army had run out of food.
        Tulips flower in spring and die back in summer.
        She spent the spring of 1962 in Lisbon.
        Prices usually rise between winter and spring.
        The new bridge should open before the end of spring.
        Lambs are born in the spring.
        He fell ill that spring and never recovered.
        The course runs through autumn and spring.
        After a mild spring, the orchards were full of bees.""",
    "coil": """A steel spring holds the valve shut.
        The mattress has a broken spring that digs into my back.
        Wind the clock until the spring is tight.
        He replaced the rear springs of the truck.
        A small spring pushes the lever back.
        The force of a spring grows as it is stretched.
        Compress the spring and slide the pin into place.
        The trap is worked by a coiled spring.""",
    "leap": """The cat sprang onto the table.
        She sprang from her chair and ran to the door.
        A tiger sprang at the hunter.
        He sprang over the fence and vanished.
        The boys sprang into the boat.
        They sprang to their feet and cheered.""",
    "water": """We filled our bottles at a clear mountain spring.
        The village draws its water from a spring in the hillside.
        A mineral spring bubbles out of the rock and feeds the pool.""",
    "surname": """The report was written by Margaret Spring, a lawyer.
        Yesterday Mr Spring resigned as chairman.
        The judge asked Thomas Spring to repeat his answer.""",
    "onion": """Chop the spring onions and add them to the pan.
        Garnish the soup with sliced spring onions.
        Fry the ginger with two spring onions.
        She bought radishes and spring onions for the salad.""",
}
GOLD = {line.strip(): sense for sense, lines in SENTENCES.items() for line in lines.splitlines()}


@pytest.fixture(scope="module")
def entry():
    return fit(FitRequest("spring", list(GOLD)))


def labelling(labels):
    return {str(row): {str(label): 1.0} for row, label in enumerate(labels)}


def gold(entry):
    return [GOLD[use.text] for use in entry.instances]


def leaf_of(entry, sense):
    leaves = entry.inventory.leaves()
    return leaves.senses[leaves.labels[gold(entry).index(sense)]]


def test_the_rule_was_learned_on_the_encoder_that_ships(entry):
    assert Scale.of(entry.hypergraph) == learned().scale, "run scripts.learn_rule again"


def test_every_sense_is_found_among_few_leaves(entry):
    truth, leaves = labelling(gold(entry)), entry.inventory.leaves()
    assert found_senses(truth, labelling(leaves.labels)) == set(SENTENCES)
    assert len(set(leaves.labels)) <= 10
    assert hard_measures(truth, labelling(entry.inventory.labels))["ari"] > 0.8


def test_a_phrase_and_a_name_are_called_so(entry):
    onion, surname = leaf_of(entry, "onion"), leaf_of(entry, "surname")
    assert (onion.kind, onion.name) == ("phrase", "spring onions")
    assert surname.kind == "name"
    assert "Margaret Spring" in surname.name
    assert leaf_of(entry, "leap").kind == "meaning"
    assert {"jump", "leap"} & set(leaf_of(entry, "leap").keywords)
