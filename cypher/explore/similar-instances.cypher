// Which instances share the most hyperedges with a given one?
// $lemma: its spelling or key
// $instance: its id
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(:Instance {id: $instance})<-[own:CONTAINS]-(:Hyperedge)
  -[theirs:CONTAINS]->(other:Instance)
WHERE other.excluded IS NULL
WITH other, count(*) AS shared, sum(own.weight * theirs.weight) AS score
RETURN other.id AS instance, other.sense AS sense, shared, score, other.text AS text
ORDER BY score DESC, instance
LIMIT $limit
