// A lemma's current senses and subsenses with their examples, which is far less than its hypergraph.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(inventory:Inventory {current: true})<-[:IN]-(top:Sense)
MATCH (top)<-[:PART_OF*0..1]-(sense:Wsigraph)
CALL (sense, top) {
  MATCH (sense)<-[:HAS_SENSE|HAS_SUBSENSE]-(member {sense: top.id})
  RETURN count(*) AS size, sum(coalesce(member.standsFor, 1.0)) AS uses
}
RETURN properties(sense) AS sense, sense <> top AS nested, size, uses, inventory.dictionary AS dictionary,
COLLECT {
  MATCH (sense)<-[:HAS_SENSE|HAS_SUBSENSE]-(instance:Instance)-[:FROM]->(document:Document)
  WHERE instance.id IN sense.examples
  RETURN instance {.id, .text, .start, .end, .year, source: document.name, weight: instance.senseWeight}
} AS examples
ORDER BY top.rank, nested, sense.rank
