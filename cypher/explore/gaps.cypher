// Which senses does the dictionary lack, best supported first, and which of its own are not attested?
// $lemma = all: its spelling or key
CALL () {
  MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma RETURN lemma
  UNION
  WITH $lemma AS wanted WHERE wanted = ''
  MATCH (lemma:Lemma) USING SCAN lemma:Lemma WHERE lemma:Wsigraph RETURN lemma
}
MATCH (lemma)<-[:FOR]-(inventory:Inventory {current: true})<-[:IN]-(top:Sense)<-[:PART_OF*0..1]-(sense)
WHERE inventory.dictionary IS NOT NULL AND sense:Wsigraph
  AND ((sense = top AND top.entry IS NULL) OR (sense.size = 0 AND (sense = top OR top.size > 0)))
WITH lemma, top, sense ORDER BY sense.size DESC, coalesce(sense.stability, 0) DESC, lemma.lemma, top.rank, sense.rank
RETURN CASE sense.size WHEN 0 THEN 'unattested' ELSE 'new' END AS status, sense.id AS sense,
  sense.entry AS entry, sense.name AS name, sense.definition AS definition, sense.size AS size,
  sense.stability AS stability, COLLECT {
    UNWIND sense.examples[..3] AS id
    MATCH (sense)<-[:HAS_SENSE]-(example:Instance {id: id})
    RETURN example.text
  } AS examples
