// Give some instances their senses anew.
// $owner: the lemma's key
// $keys: those of the senses' and subsenses' nodes
// $labels: by instance id, a map of its properties, its subsense or null, and for each of its
//   senses the node, the weight and whether it is pinned. A node is a place in $keys.
CYPHER replan=skip
UNWIND range(0, size($keys) - 1) AS at
MATCH (node:Wsigraph {wsigraphKey: $keys[at]})
WITH node ORDER BY at
WITH collect(node) AS nodes
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:OF]-(instance:Instance)
WITH nodes, instance, $labels[instance.id] AS given WHERE given IS NOT NULL
SET instance += given.properties
WITH nodes, instance, given
CALL (instance) {
  MATCH (instance)-[link:HAS_SENSE|HAS_SUBSENSE]->(:Wsigraph)
  DELETE link
}
CALL (nodes, instance, given) {
  UNWIND given.senses AS link
  WITH link, nodes[link[0]] AS sense
  CREATE (instance)-[:HAS_SENSE {weight: link[1], pinned: link[2]}]->(sense)
}
WITH instance, nodes[given.subsense] AS subsense WHERE subsense IS NOT NULL
CREATE (instance)-[:HAS_SUBSENSE]->(subsense)
