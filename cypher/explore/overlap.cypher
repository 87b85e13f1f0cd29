// Which senses share instances, and so might be merged?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH (sense)<-[second:HAS_SENSE]-(instance:Instance) WHERE instance.sense <> sense.id
RETURN instance.sense AS sense, sense.id AS rival, count(*) AS instances,
  sum(second.weight) AS weight
ORDER BY weight DESC, sense, rival
