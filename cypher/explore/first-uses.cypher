// When is each sense first attested in the stored sample?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(instance:Instance)-[:FROM]->(document:Document)
WHERE instance.year IS NOT NULL AND instance.excluded IS NULL
WITH instance, document ORDER BY instance.year, instance.row
WITH instance.sense AS sense, collect([instance, document])[0] AS first
RETURN sense, first[0].year AS year, first[1].name AS source, first[0].text AS text
ORDER BY year, sense
