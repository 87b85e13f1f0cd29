// Which instances show a sense best?
// $lemma: its spelling or key
// $sense: the id or name of a sense or subsense
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (sense)<-[:HAS_SENSE|HAS_SUBSENSE]-(instance:Instance)-[:FROM]->(document:Document)
WHERE sense.id IN [instance.sense, instance.subsense] AND coalesce(instance.example, true)
WITH instance, document
ORDER BY instance.example IS NULL, instance.id IN sense.examples DESC,
  instance.senseWeight DESC, instance.row
LIMIT $limit
RETURN instance.id AS instance, instance.senseWeight AS weight, document.name AS source,
  instance.text AS text
