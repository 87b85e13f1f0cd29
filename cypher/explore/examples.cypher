// Which instances show a sense best?
// $lemma: its spelling or key
// $sense: its id or name
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (sense)<-[:HAS_SENSE]-(instance:Instance)-[:FROM]->(document:Document)
WHERE instance.sense = sense.id
WITH instance, document
ORDER BY instance.id IN sense.examples DESC, instance.senseWeight DESC, instance.row
LIMIT $limit
RETURN instance.id AS instance, instance.senseWeight AS weight, document.name AS source,
  instance.text AS text
