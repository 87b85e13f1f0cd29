// Draft the words that the graph does not have yet.
// $keys, $texts: one for each word
CYPHER replan=skip
UNWIND range(0, size($keys) - 1) AS at
MERGE (word:Wsigraph {wsigraphKey: $keys[at]})
  ON CREATE SET word:WsigraphDraft:WsigraphDraftWord, word.text = $texts[at]
