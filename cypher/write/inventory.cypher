// Store an inventory. A current one also sets each instance's best sense.
// $owner: the lemma's key
// $inventory: its properties
// $senses: the properties of each sense
// $labels: by instance id, a map of senses (places in $senses, the best first), weights and pinned
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CREATE (inventory:Wsigraph:Inventory {wsigraphOwner: $owner})-[:FOR]->(lemma)
SET inventory += $inventory
WITH lemma, inventory
UNWIND $senses AS properties
CREATE (sense:Wsigraph:Sense {wsigraphOwner: $owner})-[:IN]->(inventory)
SET sense += properties
WITH lemma, sense ORDER BY sense.rank
WITH lemma, collect(sense) AS senses
MATCH (lemma)<-[:OF]-(instance:Instance)
WITH senses, instance, $labels[instance.id] AS given
CALL (senses, instance, given) {
  UNWIND range(0, size(given.senses) - 1) AS at
  WITH at, senses[given.senses[at]] AS sense
  CREATE (instance)-[:HAS_SENSE {weight: given.weights[at], pinned: given.pinned}]->(sense)
}
WITH senses, instance, given WHERE $inventory.current
SET instance.sense = $senses[given.senses[0]].id, instance.senseWeight = given.weights[0]
