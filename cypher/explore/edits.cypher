// Which edits were made? `edit undo` takes back the last.
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(edit:Edit)
RETURN edit.number AS number, edit.description AS edit
ORDER BY number
