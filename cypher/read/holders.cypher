// The keys of the lemmas that hold text from a source, in any corpus.
// $source: its path
// $inside: what the paths inside it begin with
MATCH (document:Document) USING SCAN document:Document
WHERE document:Wsigraph AND (document.source = $source OR document.source STARTS WITH $inside)
MATCH (document)<-[:FROM]-(instance:Instance)
RETURN DISTINCT instance.wsigraphOwner AS owner
