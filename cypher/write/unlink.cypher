// Delete some memberships of hidden hyperedges. One hyperedge may have too many for a transaction.
// $limit: how many
MATCH (edge:WsigraphTrash)-[member:CONTAINS]->() USING SCAN edge:WsigraphTrash
WITH member LIMIT $limit
DELETE member
RETURN count(*) AS deleted
