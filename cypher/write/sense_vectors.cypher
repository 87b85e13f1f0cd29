// Give senses their vectors, and mark them to be linked.
// $vectors: by the key of a sense's node
// $space: the same for all vectors that can be compared
CYPHER replan=skip
UNWIND keys($vectors) AS key
MATCH (sense:Wsigraph {wsigraphKey: key})
SET sense:WsigraphUnlinked, sense.wsigraphSpace = $space
WITH sense, key
CALL db.create.setNodeVectorProperty(sense, 'wsigraphVector', $vectors[key])
