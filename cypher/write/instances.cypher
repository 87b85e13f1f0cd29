// Draft instances.
// $owner: the lemma's key
// $instances: the properties of each
CYPHER replan=skip
UNWIND $instances AS properties
CREATE (instance:Wsigraph:WsigraphDraft:WsigraphDraftInstance {wsigraphOwner: $owner})
SET instance += properties
