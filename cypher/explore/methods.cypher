// Which methods' inventories stand side by side?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:FOR]-(inventory:Inventory)<-[:IN]-(sense:Sense)
WITH inventory, sense ORDER BY sense.rank
RETURN inventory.method AS method, inventory.current AS current, inventory.seed AS seed,
  collect(sense.size) AS sizes
ORDER BY current DESC, method
