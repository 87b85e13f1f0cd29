// Which instances has a person moved?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH (sense)<-[:HAS_SENSE {pinned: true}]-(instance:Instance)
RETURN instance.id AS instance, sense.id AS sense, sense.name AS name, instance.text AS text
ORDER BY sense, instance
