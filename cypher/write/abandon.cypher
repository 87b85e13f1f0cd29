// Give up the drafts that an interrupted writer left.
MATCH (node:WsigraphDraft)
REMOVE node:WsigraphDraft:WsigraphDraftWord:WsigraphDraftDocument:WsigraphDraftInstance,
  node:WsigraphStandIn:WsigraphDraftHyperedge:WsigraphDraftChain:WsigraphDraftEmbedder,
  node.wsigraphOwner
SET node:WsigraphTrash
WITH node
MATCH (node)-[standing:WSIGRAPH_STANDS_FOR]->()
DELETE standing
