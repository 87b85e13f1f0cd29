// Give up the drafts that an interrupted writer left.
MATCH (node:WsigraphDraft)
REMOVE node:WsigraphDraft:WsigraphDraftWord:WsigraphDraftDocument:WsigraphDraftInstance,
  node:WsigraphDraftHyperedge:WsigraphDraftChain:WsigraphDraftEmbedder, node.wsigraphOwner
SET node:WsigraphTrash
