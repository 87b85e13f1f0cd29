// Store the edits that changed. One that was undone is hidden, until it is redone or replaced.
// $owner: the lemma's key
// $keys: those of all its edits
// $edits: maps of key, properties and whether it is applied
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CALL (lemma) {
  MATCH (lemma)<-[:FOR]-(edit:Edit|WsigraphUndone) WHERE NOT edit.wsigraphKey IN $keys
  DETACH DELETE edit
}
UNWIND $edits AS given
MERGE (edit:Wsigraph {wsigraphKey: given.key})
SET edit += given.properties, edit.wsigraphOwner = $owner
MERGE (edit)-[:FOR]->(lemma)
FOREACH (_ IN CASE WHEN given.applied THEN [1] END | SET edit:Edit REMOVE edit:WsigraphUndone)
FOREACH (_ IN CASE WHEN NOT given.applied THEN [1] END | SET edit:WsigraphUndone REMOVE edit:Edit)
