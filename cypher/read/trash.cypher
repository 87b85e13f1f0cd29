// Whether any hidden node waits to be swept away.
RETURN EXISTS { (:WsigraphTrash) } AS isLittered
