// Give up the drafts that an interrupted writer left.
MATCH (node:WsigraphDraft)
REMOVE node:WsigraphDraft, node.wsigraphOwner
SET node:WsigraphTrash
