// A lemma's own properties, its corpus's name and its embedders.
// $owner: the lemma's key
MATCH (lemma:Wsigraph {wsigraphKey: $owner})-[:IN_CORPUS]->(corpus:Corpus)
RETURN properties(lemma) AS lemma, corpus.name AS corpus,
  [(lemma)<-[:FOR]-(embedder:Embedder) | [embedder.kind, embedder.state]] AS embedders
