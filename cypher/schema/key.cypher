// Keys have a label and a property of wsigraph's own, so the constraint meets no one else's nodes.
CREATE CONSTRAINT wsigraph_key IF NOT EXISTS
FOR (node:Wsigraph) REQUIRE node.wsigraphKey IS UNIQUE
