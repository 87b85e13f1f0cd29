// Give a lemma a new revision, so that whoever read the old one reads it again.
// $owner: the lemma's key
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
SET lemma:WsigraphChanging, lemma.wsigraphRevision = randomUUID()
