// Hide a lemma's nodes from every reader, until they are swept away.
// $owner: the lemma's key
// $labels: those of the nodes that go, or null for all
CYPHER replan=skip
MATCH (node:Wsigraph {wsigraphOwner: $owner})
USING INDEX SEEK node:Wsigraph(wsigraphOwner)
WHERE $labels IS NULL OR any(label IN labels(node) WHERE label IN $labels)
CALL (node) {
  MATCH (node)-[link:OF|FOR]->(:Lemma)
  DELETE link
}
REMOVE node:Instance:Hyperedge:LexicalChain:Inventory:Sense:Subsense:Embedder:Edit,
  node:Census:Attestation,
  node:WsigraphCut:WsigraphUndone:WsigraphDormant, node.wsigraphOwner, node.wsigraphKey
SET node:WsigraphTrash
