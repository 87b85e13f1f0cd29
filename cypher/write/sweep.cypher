// Delete some hidden nodes, and the words and documents that only they used.
// Instances go first, as their senses have too many relationships for one transaction.
// $limit: how many hidden nodes
MATCH (node:WsigraphTrash)
WITH node ORDER BY node.row LIMIT $limit
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[:MENTIONS|FROM|LINKS|BASED_ON]->(shared:Wsigraph)
  WHERE shared:Word OR shared:Document
  RETURN collect(DISTINCT shared) AS used
}
FOREACH (node IN nodes | DETACH DELETE node)
WITH size(nodes) AS deleted, used
CALL (used) {
  UNWIND used AS shared
  WITH shared WHERE COUNT { (shared)--() } = 0
  DELETE shared
}
RETURN deleted
