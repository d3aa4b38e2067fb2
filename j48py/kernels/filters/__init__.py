"""Loops for the filters: drawing rows, finding neighbours, and cutting texts into words."""
