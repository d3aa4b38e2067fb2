"""Trees and their rules in a model file: a column for each field of the nodes, where a node at a time would be slow."""
