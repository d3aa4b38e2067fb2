"""Densities, tables of counts and network scores."""
