"""Cutting stored hypergraphs into senses."""

import msgspec
from msgspec import Struct

from wsigraph.core.article import Article
from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.progress import Listener, reporting, track
from wsigraph.core.settings import Choices, Settings
from wsigraph.graph.connection import Connection
from wsigraph.operations.dictionary import Dictionary, followed_article, given_articles
from wsigraph.operations.revise import revise
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import InventorySummary, inventory_summary
from wsigraph.senses import registry
from wsigraph.senses.cluster import cluster
from wsigraph.senses.resolving import adopt
from wsigraph.senses.teaching.guiding import guided

CHOSEN_AT_LOAD = ("edges", "language", "model", "sample")


class CutRequest(Struct, frozen=True):
    """The choices describe a whole cut. Only the seed and parameters of the load carry over,
    and the lemma's dictionary.
    """

    selection: Selection
    choices: Choices = Choices()
    dictionary: Dictionary = None


def cut(
    connection: Connection, request: CutRequest, progress: Listener | None = None
) -> list[InventorySummary]:
    """Cluster each lemma anew. Ids and decisions carry over."""
    _require_effect(request.choices)

    stored = request.selection.loaded(connection)
    wanted = {each.lemma: each.variants for each in stored}
    articles = given_articles(request.dictionary, wanted, stored[0].language) if stored else {}

    def as_requested(entry: Entry) -> Entry:
        return recut(entry, request.choices, articles.get(entry.lemma))

    with reporting(progress):
        for each in track(stored, "Clustering"):
            revise(connection, each.key, as_requested)
    return [inventory_summary(connection, each) for each in stored]


def recut(entry: Entry, choices: Choices, given: Article | None = None) -> Entry:
    """The entry under the cut that the choices describe. Nothing is stored."""
    settings = _settings(entry.settings, choices)
    article = followed_article(entry, given)
    clusters, article = guided(entry, cluster(entry.hypergraph, settings), article)
    return adopt(entry, clusters, settings, article)


def _require_effect(choices: Choices) -> None:
    """Refuse a choice that a cut would ignore."""
    for name in CHOSEN_AT_LOAD:
        if getattr(choices, name) is not None:
            raise UsageError(f"{name} is chosen when a lemma is loaded; give it to `induce`.")
    method = registry.checked(Settings().with_choices(choices)).method
    own = registry.method(method).Parameters.__struct_fields__
    for name in choices.parameters.keys() - own:
        [readers] = [each["of"] for each in registry.parameters() if each["name"] == name]
        raise UsageError(
            f"{name} has no effect on a cut by {method}; it is read by {', '.join(readers)}. "
            "Give it to `induce`, or choose that method."
        )


def _settings(loaded: Settings, choices: Choices) -> Settings:
    """The cut's own settings, beside those that the hypergraph was really built with."""
    chosen = Settings(seed=loaded.seed, parameters=loaded.parameters).with_choices(choices)
    own = registry.method(chosen.method).Parameters.__struct_fields__
    parameters = {name: value for name, value in loaded.parameters.items() if name not in own}
    parameters |= {name: value for name, value in chosen.parameters.items() if name in own}
    fixed = {name: getattr(loaded, name) for name in CHOSEN_AT_LOAD}
    return msgspec.structs.replace(chosen, parameters=parameters, **fixed)
