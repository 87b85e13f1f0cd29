// Create the two nodes that writers lock. One of them records the graph's format.
// $format: the format that this release writes
MERGE (store:Wsigraph {wsigraphKey: 'store'})
SET store:WsigraphStore, store.format = $format
MERGE (lease:Wsigraph {wsigraphKey: 'lease'})
  ON CREATE SET lease:WsigraphLease
