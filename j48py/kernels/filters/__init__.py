"""Loops for the filters: passes over columns, drawing rows, finding neighbours, and cutting texts into words."""
