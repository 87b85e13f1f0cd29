// A lemma's instances in row order, without their text, words or vectors.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:OF]-(instance:Instance)
RETURN instance {.id, .row, .year, .excluded, standsFor: coalesce(instance.standsFor, 1.0)} AS instance
ORDER BY instance.row
