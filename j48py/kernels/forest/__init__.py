"""Random trees: each grown whole, without the GIL, into arrays; and their votes."""
