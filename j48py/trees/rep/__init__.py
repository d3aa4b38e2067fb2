"""REPTree: grown on part of the rows, and pruned on the rest."""
