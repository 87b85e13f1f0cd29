// Forget a lemma's last edit.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(edit:Edit)
WITH edit ORDER BY edit.number DESC LIMIT 1
DETACH DELETE edit
