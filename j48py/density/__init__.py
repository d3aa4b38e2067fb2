"""Kernel density estimates, shared by NaiveBayesRegression and the tree that has it at its leaves."""
