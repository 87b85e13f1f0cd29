// When is each sense first and last attested in the corpus, as `timeline` last found?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Census {current: true})<-[:IN]-(use:Attestation)
RETURN use.sense AS sense, use.which AS which, use.year AS year, use.basis AS basis,
  use.confidence AS confidence, use.source AS source, use.text AS text
ORDER BY sense, which
