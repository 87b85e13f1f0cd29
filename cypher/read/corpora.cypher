// Every corpus.
MATCH (corpus:Corpus)
USING SCAN corpus:Corpus
WHERE corpus:Wsigraph
RETURN corpus.wsigraphKey AS key, corpus.name AS name, corpus.language AS language,
  corpus.sources AS sources
ORDER BY name, key
