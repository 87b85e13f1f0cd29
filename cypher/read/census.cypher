// The figures of a census.
// $key: its key
MATCH (census:Wsigraph {wsigraphKey: $key})
RETURN census.figures AS figures
