// What share does each sense have in each decade?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(instance:Instance) WHERE instance.year IS NOT NULL
WITH toInteger(floor(instance.year / 10.0)) * 10 AS decade, collect(instance.sense) AS senses
UNWIND senses AS sense
WITH decade, sense, size(senses) AS total, count(*) AS instances
RETURN decade, sense, instances, total, 1.0 * instances / total AS share
ORDER BY decade, sense
