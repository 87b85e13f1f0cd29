// Make the drafts a lemma's current nodes.
// $owner, $lemma: the lemma's key and properties
// $corpusKey, $corpus: the corpus's key and properties
CYPHER replan=skip
MERGE (corpus:Wsigraph {wsigraphKey: $corpusKey})
SET corpus:Corpus, corpus += $corpus
MERGE (lemma:Wsigraph {wsigraphKey: $owner})
SET lemma:Lemma, lemma += $lemma
MERGE (lemma)-[:IN_CORPUS]->(corpus)
WITH lemma
CALL (lemma) {
  MATCH (node:WsigraphDraftInstance) REMOVE node:WsigraphDraft:WsigraphDraftInstance
  SET node:Instance CREATE (node)-[:OF]->(lemma)
}
CALL (lemma) {
  MATCH (node:WsigraphDraftEmbedder) REMOVE node:WsigraphDraft:WsigraphDraftEmbedder
  SET node:Embedder CREATE (node)-[:FOR]->(lemma)
}
CALL () {
  MATCH (node:WsigraphDraftHyperedge) REMOVE node:WsigraphDraft:WsigraphDraftHyperedge
  SET node:Hyperedge
}
CALL () {
  MATCH (node:WsigraphDraftChain) REMOVE node:WsigraphDraft:WsigraphDraftChain
  SET node:LexicalChain
}
CALL () {
  MATCH (node:WsigraphDraftWord) REMOVE node:WsigraphDraft:WsigraphDraftWord
  SET node:Word
}
CALL () {
  MATCH (node:WsigraphDraftDocument) REMOVE node:WsigraphDraft:WsigraphDraftDocument
  SET node:Document
}
