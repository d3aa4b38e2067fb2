"""C4.5: its split selection, its two ways of pruning, and the partial trees of PART."""
