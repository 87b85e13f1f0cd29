// Store senses and subsenses. A node that exists is updated, and only where it differs.
// $owner: the lemma's key
// $senses: maps of key, properties, and either a sense's method or the key of a subsense's parent
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CALL () {
  UNWIND $senses AS given
  MERGE (sense:Wsigraph {wsigraphKey: given.key})
    ON CREATE SET sense.wsigraphOwner = $owner
  WITH sense, given.properties AS properties
  WHERE any(name IN keys(properties) WHERE [sense[name]] <> [properties[name]]
    OR (sense[name] IS NULL) <> (properties[name] IS NULL))
  SET sense += properties
}
UNWIND $senses AS given
MATCH (sense:Wsigraph {wsigraphKey: given.key})
OPTIONAL MATCH (lemma)<-[:FOR]-(inventory:Inventory {method: given.method})
OPTIONAL MATCH (parent:Wsigraph {wsigraphKey: given.parent})
WITH sense, inventory, parent, coalesce(inventory, parent) AS holder
WHERE NOT EXISTS { (sense)-[:IN|PART_OF]->(holder) }
CALL (sense) {
  MATCH (sense)-[link:IN|PART_OF]->(:Wsigraph)
  DELETE link
}
REMOVE sense:WsigraphDormant:Sense:Subsense
FOREACH (_ IN CASE WHEN parent IS NULL THEN [1] END | SET sense:Sense CREATE (sense)-[:IN]->(inventory))
FOREACH (_ IN CASE WHEN inventory IS NULL THEN [1] END | SET sense:Subsense CREATE (sense)-[:PART_OF]->(parent))
