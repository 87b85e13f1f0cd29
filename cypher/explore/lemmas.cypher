// Which lemmas are stored, and with how many senses?
MATCH (lemma:Lemma)-[:IN_CORPUS]->(corpus:Corpus) USING SCAN lemma:Lemma WHERE lemma:Wsigraph
RETURN corpus.name AS corpus, lemma.lemma AS lemma, lemma.pos AS pos,
  lemma.frequency AS frequency, COUNT { (lemma)<-[:OF]-() } AS instances,
  COUNT { (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-() } AS senses
ORDER BY corpus, lemma, pos
