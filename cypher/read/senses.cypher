// A lemma's current senses with their examples, which is far less than its whole hypergraph.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
RETURN properties(sense) AS sense,
COUNT { (sense)<-[:HAS_SENSE]-({sense: sense.id}) } AS size,
COLLECT {
  MATCH (sense)<-[has:HAS_SENSE]-(instance:Instance)-[:FROM]->(document:Document)
  WHERE instance.id IN sense.examples
  RETURN instance {.id, .text, .start, .end, .year, source: document.name, weight: has.weight}
} AS examples
ORDER BY sense.rank
