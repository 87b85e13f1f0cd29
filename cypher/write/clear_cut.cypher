// Delete a lemma's cut, for an import of one that has none.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(cut:WsigraphCut)
DETACH DELETE cut
