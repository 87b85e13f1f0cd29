// Tell readers that no lemma is changing any more.
MATCH (lemma:WsigraphChanging)
REMOVE lemma:WsigraphChanging
