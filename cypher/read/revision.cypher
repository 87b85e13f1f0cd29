// What tells a reader that a lemma changed, or may be changing. No row means that it is not stored.
// $owner: the lemma's key
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
RETURN coalesce(lemma.wsigraphRevision, '') AS revision, lemma:WsigraphChanging AS changing
