// Store a lemma's ledger, and its cut if that changed.
// $owner, $key: the keys of the lemma and of the node
// $properties: those that changed
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
MERGE (cut:Wsigraph {wsigraphKey: $key})
  ON CREATE SET cut:WsigraphCut, cut.wsigraphOwner = $owner
SET cut += $properties
MERGE (cut)-[:FOR]->(lemma)
