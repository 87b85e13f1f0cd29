// Which hyperedges hold a sense together? Those with many members inside it and few outside.
// $lemma: its spelling or key
// $sense: the id or name of a sense or subsense
// $limit = 15: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(instance:Instance) WHERE sense.id IN [instance.sense, instance.subsense]
MATCH (instance)<-[:CONTAINS]-(edge:Hyperedge)
WITH edge, count(*) AS inside
WITH edge, inside, COUNT { (edge)-[:CONTAINS]->() } - inside AS outside
RETURN edge.kind AS kind, edge.label AS label, inside, outside
ORDER BY 1.0 * inside * inside / (inside + outside) DESC, kind, label
LIMIT $limit
