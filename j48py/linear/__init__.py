"""Least squares, shared by LinearRegression, M5, ModelTree and the combiners."""
