// Take a source out of a corpus, with the dormant instances and the figures that came from it.
// $key, $sources: the corpus's key and what is left of its sources
// $source: the path
// $inside: what the paths inside it begin with
MATCH (corpus:Wsigraph {wsigraphKey: $key})
SET corpus.sources = $sources
WITH corpus
CALL (corpus) {
  MATCH (corpus)<-[:IN_CORPUS]-(lemma:Lemma)
  WHERE any(path IN lemma.countedSources WHERE path = $source OR path STARTS WITH $inside)
  REMOVE lemma.counts, lemma.countedSources
}
CALL (corpus) {
  MATCH (corpus)<-[:IN_CORPUS]-(:Lemma)<-[:FOR]-(census:Census:Wsigraph)
  WHERE any(path IN census.sources WHERE path = $source OR path STARTS WITH $inside)
  MATCH (census)<-[:IN*0..1]-(node:Wsigraph)
  DETACH DELETE node
}
MATCH (instance:WsigraphDormant)-[:FROM]->(document:Document) USING SCAN instance:WsigraphDormant
WHERE (document.source = $source OR document.source STARTS WITH $inside)
  AND EXISTS { (:Wsigraph {wsigraphKey: instance.wsigraphOwner})-[:IN_CORPUS]->(corpus) }
REMOVE instance:WsigraphDormant, instance.wsigraphOwner
SET instance:WsigraphTrash
