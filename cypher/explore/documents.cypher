// Which documents use a sense most?
// $lemma: its spelling or key
// $sense: its id or name
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(:Instance {sense: sense.id})-[:FROM]->(document:Document)
RETURN document.name AS document, document.year AS year, count(*) AS instances
ORDER BY instances DESC, document
LIMIT $limit
