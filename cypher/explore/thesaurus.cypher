// What do a lemma's senses look like among their neighbours in other lemmas? For Neo4j Browser.
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)
MATCH path = (sense)-[:SIMILAR_TO]->(:Sense)-[:IN]->(:Inventory)
RETURN path
