"""Filters that change a table's attributes."""
