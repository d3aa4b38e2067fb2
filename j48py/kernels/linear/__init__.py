"""Least squares, and passes over a table's columns."""
