// Draft the words or documents that the graph does not have yet.
// $label: the label that they get when published
// $keys: their keys
// $properties: a map for each
UNWIND range(0, size($keys) - 1) AS at
MERGE (node:Wsigraph {wsigraphKey: $keys[at]})
  ON CREATE SET node:WsigraphDraft, node.wsigraphLabel = $label, node += $properties[at]
