// Finds all the nodes that belong to one lemma.
CREATE INDEX wsigraph_owner IF NOT EXISTS
FOR (node:Wsigraph) ON (node.wsigraphOwner)
