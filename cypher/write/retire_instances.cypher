// Hide the instances that have no place in the new sample, until they are swept away.
// One that a user added anything to lies dormant instead, and wakes when a sample has it again.
// $owner: the lemma's key
// $properties, $types: wsigraph's own properties of an instance, and its own types of relationship
// $cleared: a map with null for each property that a dormant instance loses
CYPHER replan=skip
MATCH (:Wsigraph {wsigraphKey: $owner})<-[of:OF]-(instance:Instance)
WHERE NOT EXISTS { (instance)<-[:WSIGRAPH_STANDS_FOR]-() }
WITH of, instance, any(name IN keys(instance) WHERE NOT name IN $properties)
  OR any(label IN labels(instance) WHERE NOT label IN ['Wsigraph', 'Instance'])
  OR EXISTS { (instance)-[link]-(other) WHERE NOT (type(link) IN $types AND other:Wsigraph) } AS annotated
CALL (instance) {
  MATCH (instance)-[link:HAS_SENSE|HAS_SUBSENSE]->(:Wsigraph)
  DELETE link
}
DELETE of
REMOVE instance:Instance
FOREACH (_ IN CASE WHEN annotated THEN [1] END | SET instance:WsigraphDormant, instance += $cleared)
FOREACH (_ IN CASE WHEN NOT annotated THEN [1] END | SET instance:WsigraphTrash REMOVE instance.wsigraphOwner)
