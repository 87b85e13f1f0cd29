// Hide a lemma's nodes from every reader, until they are swept away.
// $owner: the lemma's key
// $keep: labels of the nodes that stay
CYPHER replan=skip
MATCH (node:Wsigraph {wsigraphOwner: $owner})
USING INDEX SEEK node:Wsigraph(wsigraphOwner)
WHERE NOT node:WsigraphDraft AND none(label IN labels(node) WHERE label IN $keep)
CALL (node) {
  MATCH (node)-[link:OF|FOR]->(:Lemma)
  DELETE link
}
REMOVE node:Instance:Hyperedge:LexicalChain:Inventory:Sense:Embedder:Edit, node.wsigraphOwner
SET node:WsigraphTrash
RETURN count(node) AS retired
