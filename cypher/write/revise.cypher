// Give a lemma a new revision, so that whoever read the old one reads it again.
// A census is current only while the lemma has the senses that it counted.
// $owner: the lemma's key
// $senses: the digest of its senses
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
SET lemma:WsigraphChanging, lemma.wsigraphRevision = randomUUID()
WITH lemma
MATCH (lemma)<-[:FOR]-(census:Census:Wsigraph)
SET census.current = census.wsigraphSenses = $senses
