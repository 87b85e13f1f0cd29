// Draft instances, with their documents and words.
// $owner: the lemma's key
// $instances: maps of properties, document (a key), words (keys) and counts
UNWIND $instances AS given
MATCH (document:Wsigraph {wsigraphKey: given.document})
CREATE (instance:Wsigraph:WsigraphDraft {wsigraphLabel: 'Instance', wsigraphOwner: $owner})
SET instance += given.properties
CREATE (instance)-[:FROM]->(document)
WITH instance, given
UNWIND range(0, size(given.words) - 1) AS at
MATCH (word:Wsigraph {wsigraphKey: given.words[at]})
CREATE (instance)-[:MENTIONS {count: given.counts[at]}]->(word)
