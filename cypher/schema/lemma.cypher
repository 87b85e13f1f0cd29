// Finds a lemma by its spelling. Queries reach this index as (:Wsigraph {lemma: ...}).
CREATE INDEX wsigraph_lemma IF NOT EXISTS
FOR (node:Wsigraph) ON (node.lemma)
