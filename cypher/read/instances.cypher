// A lemma's instances in row order, with their documents and words.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:OF]-(instance:Instance)
OPTIONAL MATCH (instance)-[:FROM]->(document:Document)
RETURN properties(instance) AS instance, properties(document) AS document,
  [(instance)-[link:MENTIONS]->(word) | [word.text, 1 + coalesce(link.repeats, 0)]] AS words
ORDER BY instance.row
