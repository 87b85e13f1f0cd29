// Take senses out of the thesaurus. Those that pointed to them are marked to be linked again.
// $owner: the lemma's key
// $kept: the keys of those that stay as they are
CYPHER replan=skip
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(:Inventory)<-[:IN]-(sense:Wsigraph)
WHERE sense.wsigraphVector IS NOT NULL AND NOT sense.wsigraphKey IN $kept
CALL (sense) {
  MATCH (sense)-[link:SIMILAR_TO {wsigraph: true}]-(other:Wsigraph)
  FOREACH (_ IN CASE WHEN startNode(link) = other THEN [1] END | SET other:WsigraphUnlinked)
  DELETE link
}
REMOVE sense:WsigraphUnlinked, sense.wsigraphVector, sense.wsigraphSpace
