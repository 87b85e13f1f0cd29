// Draft hyperedges from the arrays of a sparse matrix. A member is found by its row, with no look-up.
// $owner: the lemma's key
// $kind: the hyperedges' kind
// $first: the column of the first of them
// $labels, $weights: one for each hyperedge
// $starts: where each hyperedge begins in $members and $memberships, and where the last one ends
// $bases: for each hyperedge, the key of the one word that it is based on, or null
// $chains: for each hyperedge, its chain as a map of words (keys) and weights, or null
CYPHER replan=skip
MATCH (draft:WsigraphDraftInstance)
OPTIONAL MATCH (draft)-[:WSIGRAPH_STANDS_FOR]->(stored)
WITH draft, stored ORDER BY draft.row
WITH collect(coalesce(stored, draft)) AS instances
UNWIND range(0, size($labels) - 1) AS at
CREATE (edge:Wsigraph:WsigraphDraft:WsigraphDraftHyperedge {
  wsigraphOwner: $owner, kind: $kind, label: $labels[at], weight: $weights[at], column: $first + at
})
WITH instances, at, edge
CALL (instances, at, edge) {
  UNWIND range($starts[at], $starts[at + 1] - 1) AS place
  WITH place, instances[$members[place]] AS member
  CREATE (edge)-[:CONTAINS {weight: $memberships[place]}]->(member)
}
CALL (at, edge) {
  MATCH (word:Wsigraph {wsigraphKey: $bases[at]})
  CREATE (edge)-[:BASED_ON]->(word)
}
CALL (at, edge) {
  WITH $chains[at] AS links WHERE links IS NOT NULL
  CREATE (edge)-[:BASED_ON]->(chain:Wsigraph:WsigraphDraft:WsigraphDraftChain {
    wsigraphOwner: $owner, topic: $first + at
  })
  WITH chain, links
  UNWIND range(0, size(links.words) - 1) AS place
  MATCH (word:Wsigraph {wsigraphKey: links.words[place]})
  CREATE (chain)-[:LINKS {weight: links.weights[place]}]->(word)
}
