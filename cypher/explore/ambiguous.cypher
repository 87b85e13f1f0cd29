// Which instances lie between two senses?
// $lemma: its spelling or key
// $limit = 20: how many
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH (sense)<-[second:HAS_SENSE]-(instance:Instance) WHERE instance.sense <> sense.id
RETURN instance.id AS instance, instance.sense AS sense, instance.senseWeight AS weight,
  sense.id AS rival, second.weight AS rivalWeight, instance.text AS text
ORDER BY weight - rivalWeight, instance, rival
LIMIT $limit
