"""CART for a numeric class: two-way splits, with a mean, a plane or naive Bayes at the leaves."""
