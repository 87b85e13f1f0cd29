// Remove the marks by which an interrupted run over many lemmas resumes.
// $owners: the lemmas' keys
UNWIND $owners AS owner
MATCH (lemma:Wsigraph {wsigraphKey: owner})
REMOVE lemma.job
