// A lemma's cut and ledger. No row means that it has no senses, or has them in format 1.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(cut:WsigraphCut)
RETURN cut.clusters AS clusters, cut.ledger AS ledger
