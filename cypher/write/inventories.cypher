// Store a lemma's inventories, one for each method.
// $owner: the lemma's key
// $inventories: by method, the properties of each
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CALL (lemma) {
  MATCH (lemma)<-[:FOR]-(inventory:Inventory) WHERE $inventories[inventory.method] IS NULL
  DETACH DELETE inventory
}
UNWIND keys($inventories) AS method
MERGE (inventory:Wsigraph:Inventory {method: method})-[:FOR]->(lemma)
  ON CREATE SET inventory.wsigraphOwner = $owner
WITH inventory, $inventories[method] AS properties
WHERE any(name IN keys(properties) WHERE NOT coalesce(inventory[name] = properties[name], false))
SET inventory += properties
