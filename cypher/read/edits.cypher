// A lemma's edits, the last one first.
// $owner: the lemma's key
// $limit: how many
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(edit:Edit)
RETURN edit.description AS description, edit.before AS before
ORDER BY edit.number DESC LIMIT $limit
