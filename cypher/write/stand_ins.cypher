// Draft a stand-in for each stored instance that is in the new sample, and return their ids.
// A stand-in has the new row, and carries any new document or words until they are published.
// $owner: the lemma's key
// $rows: by id, the rows of the new sample
CYPHER replan=skip
MATCH (instance:Wsigraph {wsigraphOwner: $owner})
USING INDEX SEEK instance:Wsigraph(wsigraphOwner)
WHERE (instance:Instance OR instance:WsigraphDormant) AND $rows[instance.id] IS NOT NULL
CREATE (:Wsigraph:WsigraphDraft:WsigraphDraftInstance:WsigraphStandIn {row: $rows[instance.id]})
  -[:WSIGRAPH_STANDS_FOR]->(instance)
RETURN collect(instance.id) AS ids
