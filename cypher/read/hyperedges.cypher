// A lemma's hyperedges, a row each, with the rows and weights of their members.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:OF]-(instance:Instance)<-[member:CONTAINS]-(edge:Hyperedge)
WITH edge, collect(instance.row) AS members, collect(coalesce(member.weight, 1)) AS memberships
RETURN edge.kind AS kind, coalesce(edge.label, '') AS label, coalesce(edge.weight, 1) AS weight,
  members, memberships,
  [(edge)-[:BASED_ON]->(word:Word) | [word.text, 1.0]]
    + [(edge)-[:BASED_ON]->(:LexicalChain)-[link:LINKS]->(word) | [word.text, link.weight]] AS links
ORDER BY kind, edge.column
