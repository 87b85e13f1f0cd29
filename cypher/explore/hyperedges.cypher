// Which hyperedges hold a sense together? Those with many members inside it and few outside.
// $lemma: its spelling or key
// $sense: its id or name
// $limit = 15: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(:Instance {sense: sense.id})<-[:CONTAINS]-(edge:Hyperedge)
WITH edge, count(*) AS inside
WITH edge, inside, COUNT { (edge)-[:CONTAINS]->() } - inside AS outside
RETURN edge.kind AS kind, edge.label AS label, inside, outside
ORDER BY 1.0 * inside * inside / (inside + outside) DESC, kind, label
LIMIT $limit
