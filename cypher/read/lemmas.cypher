// The stored lemmas with their corpora.
// $lemma: only those of this spelling, or null for all
CALL () {
  MATCH (lemma:Wsigraph {lemma: $lemma}) USING INDEX SEEK lemma:Wsigraph(lemma) WHERE lemma:Lemma
  RETURN lemma
  UNION
  WITH $lemma AS spelling WHERE spelling IS NULL
  MATCH (lemma:Lemma) USING SCAN lemma:Lemma WHERE lemma:Wsigraph
  RETURN lemma
}
MATCH (lemma)-[:IN_CORPUS]->(corpus:Corpus)
OPTIONAL MATCH (lemma)<-[:FOR]-(inventory:Inventory {current: true})
RETURN lemma.wsigraphKey AS key, lemma.lemma AS text, lemma.pos AS pos,
  corpus.wsigraphKey AS corpusKey, corpus.name AS corpus, lemma.settings AS settings,
  lemma.variants AS variants, lemma.job AS job, lemma.frequency AS frequency,
  COUNT { (lemma)<-[:OF]-() } AS instances,
  inventory.settings AS cutSettings, inventory.method AS method,
  COUNT { (inventory)<-[:IN]-() } AS senses
ORDER BY corpus, text, pos
