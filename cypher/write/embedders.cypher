// Draft what each kind of hyperedge needs in order to embed new text.
// $owner: the lemma's key
// $embedders: maps of kind and state
CYPHER replan=skip
UNWIND $embedders AS given
CREATE (:Wsigraph:WsigraphDraft:WsigraphDraftEmbedder {
  wsigraphOwner: $owner, kind: given.kind, state: given.state
})
