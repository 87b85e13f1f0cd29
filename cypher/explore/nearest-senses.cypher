// Which senses of other lemmas in the corpus are nearest to each sense, by shared keywords?
// $lemma: its spelling or key
// $limit = 20: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH (lemma)-[:IN_CORPUS]->()<-[:IN_CORPUS]-(other:Lemma)
  <-[:FOR]-(:Inventory {current: true})<-[:IN]-(near:Sense)
WITH sense, near, sense.substitutes + sense.collocates + lemma.lemma AS own,
  near.substitutes + near.collocates + other.lemma AS theirs
WITH sense, near, COLLECT { UNWIND own AS word WITH word WHERE word IN theirs RETURN DISTINCT word } AS shared
WHERE size(shared) > 0
RETURN sense.id AS sense, sense.name AS name, near.id AS near, near.name AS nearName, shared
ORDER BY size(shared) DESC, sense, near
LIMIT $limit
