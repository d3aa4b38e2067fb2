"""Loops for the filters: drawing rows, and finding neighbours."""
