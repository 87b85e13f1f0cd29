// Which forms of the lemma does each sense take?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(instance:Instance) WHERE instance.excluded IS NULL
// Spans count code points, as substring does.
WITH instance.sense AS sense,
  toLower(substring(instance.text, instance.start, instance.end - instance.start)) AS form
RETURN sense, form, count(*) AS instances
ORDER BY sense, instances DESC, form
