// Delete a lemma, and its corpus if no other lemma is in it.
// $owner: the lemma's key
MATCH (lemma:Wsigraph {wsigraphKey: $owner})-[:IN_CORPUS]->(corpus:Wsigraph)
DETACH DELETE lemma
WITH corpus WHERE NOT EXISTS { (corpus)<-[:IN_CORPUS]-(:Lemma) }
DETACH DELETE corpus
