"""Weka's ε, as Python sees it; epsilon.pxd has its C meaning."""

EPSILON = 1e-6
