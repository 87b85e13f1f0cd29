// Draft instances, with their documents and words. Each word is looked up once.
// $owner: the lemma's key
// $words: the keys of the words that these instances mention
// $instances: maps of properties, document (a key), words (places in $words) and repeats
CALL () {
  UNWIND range(0, size($words) - 1) AS at
  MATCH (word:Wsigraph {wsigraphKey: $words[at]})
  WITH word ORDER BY at
  RETURN collect(word) AS words
}
UNWIND $instances AS given
MATCH (document:Wsigraph {wsigraphKey: given.document})
CREATE (instance:Wsigraph:WsigraphDraft {wsigraphLabel: 'Instance', wsigraphOwner: $owner})
SET instance += given.properties
CREATE (instance)-[:FROM]->(document)
WITH words, instance, given
UNWIND range(0, size(given.words) - 1) AS at
WITH instance, words[given.words[at]] AS word, given.repeats[at] AS repeats
CREATE (instance)-[:MENTIONS {repeats: repeats}]->(word)
