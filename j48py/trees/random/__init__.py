"""RandomTree: each node chooses among a few attributes drawn at random, and nothing is pruned."""
