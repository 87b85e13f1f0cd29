// Finds the senses nearest to a vector, without comparing it with all.
CREATE VECTOR INDEX wsigraph_senses IF NOT EXISTS
FOR (sense:Wsigraph) ON sense.wsigraphVector
OPTIONS {indexConfig: {`vector.dimensions`: 768, `vector.similarity_function`: 'cosine'}}
