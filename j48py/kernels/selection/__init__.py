"""Loops for attribute selection."""
