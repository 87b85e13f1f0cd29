// The format of the stored graph. No row means that wsigraph has never written here.
MATCH (store:WsigraphStore)
RETURN store.format AS format
