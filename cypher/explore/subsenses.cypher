// What are a lemma's subsenses?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(:Inventory {current: true})<-[:IN]-(sense:Sense)<-[:PART_OF]-(subsense:Subsense)
WITH sense, subsense ORDER BY sense.rank, subsense.rank
RETURN sense.id AS sense, subsense.id AS subsense, subsense.name AS name, subsense.size AS size,
  subsense.share AS share, subsense.stability AS stability, subsense.keywords AS keywords,
  subsense.definition AS definition, subsense.kind AS kind
