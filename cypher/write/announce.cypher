// Warn readers that these lemmas are about to change.
// $owners: the lemmas' keys
UNWIND $owners AS owner
MATCH (lemma:Wsigraph {wsigraphKey: owner})
SET lemma:WsigraphChanging
