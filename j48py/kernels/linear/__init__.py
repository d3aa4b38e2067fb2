"""Least squares, and what linear models predict."""
