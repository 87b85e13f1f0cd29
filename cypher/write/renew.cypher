// Update the stored instances that stand-ins stand for, and hide the stand-ins.
// A stand-in swaps links with its instance, so that the sweep finds what only the old ones reached.
// $owner: the lemma's key
// $changes: by id, the properties that changed, and the types of link that were drafted anew
CYPHER replan=skip
MATCH (lemma:Wsigraph {wsigraphKey: $owner})
MATCH (standIn:WsigraphStandIn)-[standing:WSIGRAPH_STANDS_FOR]->(instance)
USING SCAN standIn:WsigraphStandIn
DELETE standing
REMOVE standIn:WsigraphDraft:WsigraphDraftInstance:WsigraphStandIn
SET standIn:WsigraphTrash
WITH lemma, standIn, instance, $changes[instance.id] AS change WHERE change IS NOT NULL
SET instance += change.properties
FOREACH (_ IN CASE WHEN instance:WsigraphDormant THEN [1] END |
  REMOVE instance:WsigraphDormant SET instance:Instance CREATE (instance)-[:OF]->(lemma))
WITH standIn, instance, COLLECT {
  UNWIND [standIn, instance] AS start
  MATCH (start)-[link:FROM|MENTIONS]->(:Wsigraph) WHERE type(link) IN change.links
  RETURN link
} AS links
UNWIND links AS link
WITH link, endNode(link) AS target, CASE startNode(link) WHEN standIn THEN instance ELSE standIn END AS start
CREATE (start)-[swapped:$(type(link))]->(target)
SET swapped = properties(link)
DELETE link
