// Which lexical chains run through a sense, and what are their words?
// $lemma: its spelling or key
// $sense: the id or name of a sense or subsense
// $limit = 10: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
WHERE $sense IN [sense.id, sense.name]
MATCH (lemma)<-[:OF]-(instance:Instance) WHERE sense.id IN [instance.sense, instance.subsense]
MATCH (instance)<-[:CONTAINS]-(edge:Hyperedge)-[:BASED_ON]->(chain:LexicalChain)
WITH edge, chain, count(*) AS inside
WITH chain, inside, COUNT { (edge)-[:CONTAINS]->() } - inside AS outside
ORDER BY 1.0 * inside * inside / (inside + outside) DESC, chain.topic
LIMIT $limit
RETURN chain.topic AS topic, inside, outside, COLLECT {
  MATCH (chain)-[link:LINKS]->(word:Word) RETURN word.text ORDER BY link.weight DESC, word.text LIMIT 8
} AS words
