// Whether any sense waits for its links to other lemmas' senses.
RETURN EXISTS { (:WsigraphUnlinked) } AS isWaiting
