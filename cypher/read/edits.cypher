// A lemma's edits, the oldest first. Those of format 1 have `before` in place of `change`.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(edit:Edit|WsigraphUndone)
RETURN edit.description AS description, edit.change AS change, edit.before AS before,
  edit:Edit AS applied
ORDER BY edit.number
