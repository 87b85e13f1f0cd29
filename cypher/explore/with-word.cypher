// Which senses does a lemma have next to a given word?
// $lemma: its spelling or key
// $word: the dictionary form of a context word
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH (lemma)<-[:OF]-(instance:Instance {sense: sense.id})-[:MENTIONS]->(:Word {text: $word})
RETURN sense.id AS sense, sense.name AS name, count(instance) AS instances
ORDER BY instances DESC, sense
