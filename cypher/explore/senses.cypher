// What are a lemma's senses?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
WITH sense ORDER BY sense.rank
RETURN sense.id AS sense, sense.name AS name, sense.size AS size, sense.share AS share,
  sense.stability AS stability, sense.keywords AS keywords, sense.definition AS definition,
  coalesce(sense.kind, 'meaning') AS kind, sense.entry AS entry
