// Link drafted instances to their words.
// $words: the words' keys
// $members, $repeats: the rows of the instances that have each word, and how often beyond once
// $starts: where each word begins in those two, and where the last one ends
CYPHER replan=skip
MATCH (instance:WsigraphDraftInstance)
WITH instance ORDER BY instance.row
WITH collect(instance) AS instances
UNWIND range(0, size($words) - 1) AS at
MATCH (word:Wsigraph {wsigraphKey: $words[at]})
UNWIND range($starts[at], $starts[at + 1] - 1) AS place
WITH word, place, instances[$members[place]] AS member
CREATE (member)-[:MENTIONS {repeats: $repeats[place]}]->(word)
