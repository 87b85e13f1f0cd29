// Store a lemma's census in place of the others. An exact one of other senses stays, as they may return.
// $owner, $key: the keys of the lemma and of the census
// $senses: the digest of the senses that it counts
// $census, $attestations: its properties, and those of each first or last use
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CALL (lemma) {
  MATCH (lemma)<-[:FOR]-(old:Census:Wsigraph) WHERE old.wsigraphKey = $key OR NOT old.exact
  MATCH (old)<-[:IN*0..1]-(node:Wsigraph)
  DETACH DELETE node
}
CREATE (census:Wsigraph:Census {wsigraphKey: $key, wsigraphOwner: $owner})-[:FOR]->(lemma)
SET census += $census, census.wsigraphSenses = $senses, census.current = true
FOREACH (properties IN $attestations |
  CREATE (attestation:Wsigraph:Attestation {wsigraphOwner: $owner})-[:IN]->(census)
  SET attestation += properties)
