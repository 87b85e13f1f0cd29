// Record an edit, with what undoing it brings back.
// $owner: the lemma's key
// $description: what the edit did
// $before: the compressed labelling before it
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
WITH lemma, COUNT { (lemma)<-[:FOR]-(:Edit) } + 1 AS number
CREATE (:Wsigraph:Edit {
  wsigraphOwner: $owner, number: number, description: $description, before: $before
})-[:FOR]->(lemma)
