// Delete the senses and subsenses that a lemma no longer has.
// One that a user added anything to lies dormant instead, with its id and those additions.
// $owner: the lemma's key
// $keys: those of the nodes that stay
// $properties, $types: wsigraph's own properties of a sense, and its own types of relationship
// $cleared: a map with null for each property that a dormant sense loses
CYPHER replan=skip
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(:Inventory)<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense:Wsigraph)
WHERE NOT coalesce(sense.wsigraphKey IN $keys, false)
WITH sense, any(name IN keys(sense) WHERE NOT name IN $properties)
  OR any(label IN labels(sense) WHERE NOT label IN ['Wsigraph', 'Sense', 'Subsense'])
  OR EXISTS { (sense)-[link]-(other) WHERE NOT (type(link) IN $types AND other:Wsigraph) } AS annotated
WITH collect(CASE WHEN annotated THEN sense END) AS kept,
  collect(CASE WHEN NOT annotated THEN sense END) AS gone
FOREACH (sense IN gone | DETACH DELETE sense)
WITH kept
UNWIND kept AS sense
SET sense:WsigraphDormant, sense += $cleared
REMOVE sense:Sense:Subsense
WITH sense
MATCH (sense)-[link:IN|PART_OF|HAS_SENSE|HAS_SUBSENSE]-(:Wsigraph)
DELETE link
