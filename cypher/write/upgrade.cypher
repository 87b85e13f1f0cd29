// Give the senses of format 1 the keys that they last under, and delete its undo snapshots.
// $owner: the lemma's key
// $keys: by method and by the sense's id, the key of its node
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
CALL (lemma) {
  MATCH (lemma)<-[:FOR]-(edit:Edit)
  DETACH DELETE edit
}
MATCH (lemma)<-[:FOR]-(inventory:Inventory)<-[:IN]-(sense:Sense)
SET sense.wsigraphKey = $keys[inventory.method][sense.id]
REMOVE sense.shaped, inventory.lastNumber
