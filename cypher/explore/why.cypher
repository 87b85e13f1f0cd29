// Why does an instance have its sense? Its hyperedges, by how many of their other members agree.
// $lemma: its spelling or key
// $instance: its id
// $limit = 15: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(instance:Instance {id: $instance})<-[member:CONTAINS]-(edge:Hyperedge)
MATCH (edge)-[:CONTAINS]->(other:Instance) WHERE other <> instance AND other.excluded IS NULL
WITH instance, member, edge, count(*) AS others,
  count(CASE WHEN other.sense = instance.sense THEN 1 END) AS agreeing
RETURN instance.sense AS sense, edge.kind AS kind, edge.label AS label,
  member.weight AS membership, others, agreeing
ORDER BY membership * agreeing / (others + 2) DESC, kind, label
LIMIT $limit
