// Delete a lemma's inventories and their senses.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(inventory:Inventory)
OPTIONAL MATCH (inventory)<-[:IN]-(sense:Sense)
DETACH DELETE sense, inventory
