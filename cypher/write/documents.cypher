// Link drafted instances to their documents, and draft the documents that the graph lacks.
// $keys, $properties: one for each document
// $members: the rows of the documents' instances
// $starts: where each document begins in $members, and where the last one ends
CYPHER replan=skip
MATCH (instance:WsigraphDraftInstance)
WITH instance ORDER BY instance.row
WITH collect(instance) AS instances
UNWIND range(0, size($keys) - 1) AS at
MERGE (document:Wsigraph {wsigraphKey: $keys[at]})
  ON CREATE SET document:WsigraphDraft:WsigraphDraftDocument, document += $properties[at]
WITH instances, at, document
UNWIND range($starts[at], $starts[at + 1] - 1) AS place
WITH document, instances[$members[place]] AS member
CREATE (member)-[:FROM]->(document)
