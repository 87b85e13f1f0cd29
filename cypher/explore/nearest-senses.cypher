// Which senses of other lemmas in the corpus are nearest to each sense?
// One that has no vector from the encoder, and so no link, is compared by its keywords.
// $lemma: its spelling or key
// $limit = 20: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
CALL (lemma, sense) {
  MATCH (sense)-[link:SIMILAR_TO]->(near:Sense)-[:IN]->()-[:FOR]->(other:Lemma)
  RETURN near, other, link.weight AS weight
  UNION
  WITH lemma WHERE NOT EXISTS { (sense)-[:SIMILAR_TO]->() }
  MATCH (lemma)-[:IN_CORPUS]->()<-[:IN_CORPUS]-(other:Lemma)
    <-[:FOR]-(:Inventory {current: true})<-[:IN]-(near:Sense)
  RETURN near, other, null AS weight
}
WITH sense, near, weight, sense.substitutes + sense.collocates + lemma.lemma AS own,
  near.substitutes + near.collocates + other.lemma AS theirs
WITH sense, near, weight, COLLECT { UNWIND own AS word WITH word WHERE word IN theirs RETURN DISTINCT word } AS shared
WHERE sense.size > 0 AND (weight IS NOT NULL OR size(shared) > 0)
RETURN sense.id AS sense, sense.name AS name, near.id AS near, near.name AS nearName, shared, weight
ORDER BY coalesce(weight, -1) DESC, size(shared) DESC, sense, near
LIMIT $limit
