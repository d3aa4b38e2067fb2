"""Errors, comparisons, numbers as text, and options: what every other package uses."""
