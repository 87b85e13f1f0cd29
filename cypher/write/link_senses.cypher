// Link some marked senses to the nearest senses of other lemmas in their corpus, and offer each
// of those a link back. Every sense keeps its best links.
// $limit: how many senses
// $candidates, $links: how many neighbours of each are looked at, and kept
CYPHER replan=skip
MATCH (sense:WsigraphUnlinked) USING SCAN sense:WsigraphUnlinked
WITH sense LIMIT $limit
REMOVE sense:WsigraphUnlinked
WITH sense
CALL (sense) {
  MATCH (sense)-[:IN]->(inventory:Inventory)-[:FOR]->(:Lemma)-[:IN_CORPUS]->(corpus)
  WHERE sense.wsigraphVector IS NOT NULL
  WITH corpus, $candidates + COUNT { (inventory)<-[:IN]-() } AS wanted
  CALL db.index.vector.queryNodes('wsigraph_senses', wanted, sense.wsigraphVector) YIELD node AS near
  WITH corpus, near, round(2 * vector.similarity.cosine(sense.wsigraphVector, near.wsigraphVector) - 1, 4) AS weight
  WHERE weight > 0 AND near.wsigraphOwner <> sense.wsigraphOwner AND near.wsigraphSpace = sense.wsigraphSpace
    AND EXISTS { (near)-[:IN]->()-[:FOR]->()-[:IN_CORPUS]->(corpus) }
  WITH near, weight ORDER BY weight DESC
  UNWIND [[sense, near], [near, sense]] AS pair
  CALL (pair, weight) {
    WITH pair[0] AS from, pair[1] AS to
    WHERE NOT EXISTS { (from)-[:SIMILAR_TO {wsigraph: true}]->(to) }
      AND COUNT { (from)-[link:SIMILAR_TO {wsigraph: true}]->() WHERE link.weight >= weight } < $links
    CREATE (from)-[:SIMILAR_TO {weight: weight, wsigraph: true}]->(to)
    WITH from
    MATCH (from)-[link:SIMILAR_TO {wsigraph: true}]->()
    WITH link ORDER BY link.weight DESC SKIP $links
    DELETE link
  }
}
RETURN count(*) AS linked
