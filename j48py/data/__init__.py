"""Attributes, rows and folds; the readers and writers; the embedded examples."""
