// Hold a node's write lock until the transaction ends. Nothing changes.
// $key: the node's key
MATCH (node:Wsigraph {wsigraphKey: $key})
SET node.wsigraphLock = true
REMOVE node.wsigraphLock
RETURN node.wsigraphKey AS key
