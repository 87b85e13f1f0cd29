// How many of a lemma's instances are excluded.
// $owner: the lemma's key
MATCH (:Wsigraph {wsigraphKey: $owner})<-[:OF]-(instance:Instance {excluded: true})
RETURN count(instance) AS excluded
