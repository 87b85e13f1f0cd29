// A lemma's inventories, the current one first, with each sense's members.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(inventory:Inventory)<-[:IN]-(sense:Sense)
WITH inventory, sense ORDER BY sense.rank
WITH inventory, collect({
  sense: properties(sense),
  members: [(sense)<-[has:HAS_SENSE]-(instance) | [instance.row, has.weight, has.pinned]]
}) AS senses
RETURN properties(inventory) AS inventory, senses
ORDER BY inventory.current DESC, inventory.method
