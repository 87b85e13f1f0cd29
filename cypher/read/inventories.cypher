// A lemma's inventories, the current one first, with the members of each sense and subsense.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:FOR]-(inventory:Inventory)<-[:IN]-(sense:Sense)
WITH inventory, sense, COLLECT {
  MATCH (sense)<-[:PART_OF]-(subsense:Subsense)
  RETURN {sense: properties(subsense), members: [(subsense)<-[:HAS_SUBSENSE]-(own) | own.row]}
  ORDER BY subsense.rank
} AS subsenses
ORDER BY sense.rank
WITH inventory, collect({
  sense: properties(sense),
  members: [(sense)<-[has:HAS_SENSE]-(instance) | [instance.row, has.weight, has.pinned]],
  subsenses: subsenses
}) AS senses
RETURN properties(inventory) AS inventory, senses
ORDER BY inventory.current DESC, inventory.method
