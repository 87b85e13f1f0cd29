// Which context words belong to a sense rather than to the others?
// $lemma: its spelling or key
// $sense: the id or name of a sense or subsense
// $limit = 20: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(instance:Instance)-[:MENTIONS]->(word:Word) WHERE instance.sense IS NOT NULL
WITH word, count(CASE WHEN sense.id IN [instance.sense, instance.subsense] THEN 1 END) AS inside,
  count(*) AS total
WHERE inside > 0
RETURN word.text AS word, inside, total - inside AS outside
ORDER BY 1.0 * inside * inside / total DESC, word
LIMIT $limit
