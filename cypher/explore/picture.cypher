// What does a lemma look like? Its largest senses, their examples and hyperedges, for Neo4j Browser.
// The Lemma node is left out, because Browser would tie every instance to it.
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(inventory:Inventory {current: true})
MATCH stem = (inventory)<-[:IN]-(sense:Sense)
WHERE sense.rank < 6
MATCH example = (sense)<-[:HAS_SENSE]-(shown:Instance) WHERE shown.id IN sense.examples[..3]
WITH sense, stem, collect(example) AS examples, collect(shown) AS instances
RETURN stem, examples, COLLECT {
  UNWIND instances AS shown
  MATCH tie = (shown)<-[:CONTAINS]-(edge:Hyperedge)
  WITH edge, collect(tie) AS ties
  RETURN ties
  ORDER BY edge.label IN sense.substitutes[..5] DESC, size(ties) DESC, edge.weight DESC LIMIT 2
} AS hyperedges
