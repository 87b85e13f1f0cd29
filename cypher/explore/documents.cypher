// Which documents use a sense most?
// $lemma: its spelling or key
// $sense: the id or name of a sense or subsense
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(instance:Instance)-[:FROM]->(document:Document)
WHERE sense.id IN [instance.sense, instance.subsense]
RETURN document.name AS document, document.year AS year, count(*) AS instances
ORDER BY instances DESC, document
LIMIT $limit
