// Make the drafts a lemma's current nodes.
// $owner, $lemma: the lemma's key and properties
// $corpusKey, $corpus: the corpus's key and properties
MERGE (corpus:Wsigraph {wsigraphKey: $corpusKey})
SET corpus:Corpus, corpus += $corpus
MERGE (lemma:Wsigraph {wsigraphKey: $owner})
SET lemma:Lemma, lemma += $lemma
MERGE (lemma)-[:IN_CORPUS]->(corpus)
WITH lemma
MATCH (node:WsigraphDraft)
WITH lemma, collect(node) AS drafts
UNWIND drafts AS node
WITH lemma, node, node.wsigraphLabel AS label
SET node:$(label)
REMOVE node:WsigraphDraft, node.wsigraphLabel
FOREACH (_ IN CASE WHEN label = 'Instance' THEN [1] ELSE [] END | CREATE (node)-[:OF]->(lemma))
FOREACH (_ IN CASE WHEN label = 'Embedder' THEN [1] ELSE [] END | CREATE (node)-[:FOR]->(lemma))
