"""Training rows: sorting, dividing and summing them."""
