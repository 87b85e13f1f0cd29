// What share does each sense have in each decade?
// $lemma: its spelling or key
MATCH (lemma:Wsigraph) WHERE lemma.lemma = $lemma OR lemma.wsigraphKey = $lemma
MATCH (lemma)<-[:OF]-(instance:Instance) WHERE instance.year IS NOT NULL AND instance.sense IS NOT NULL
WITH toInteger(floor(instance.year / 10.0)) * 10 AS decade, collect(instance) AS members,
  sum(coalesce(instance.standsFor, 1.0)) AS uses
UNWIND members AS member
WITH decade, member.sense AS sense, size(members) AS total, uses, count(*) AS instances,
  sum(coalesce(member.standsFor, 1.0)) AS own
RETURN decade, sense, instances, total, own / uses AS share
ORDER BY decade, sense
