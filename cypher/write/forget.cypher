// Take a source out of a corpus, with the dormant instances that came from it.
// $key, $sources: the corpus's key and what is left of its sources
// $source: the path
// $inside: what the paths inside it begin with
MATCH (corpus:Wsigraph {wsigraphKey: $key})
SET corpus.sources = $sources
WITH corpus
MATCH (instance:WsigraphDormant)-[:FROM]->(document:Document) USING SCAN instance:WsigraphDormant
WHERE (document.source = $source OR document.source STARTS WITH $inside)
  AND EXISTS { (:Wsigraph {wsigraphKey: instance.wsigraphOwner})-[:IN_CORPUS]->(corpus) }
REMOVE instance:WsigraphDormant, instance.wsigraphOwner
SET instance:WsigraphTrash
