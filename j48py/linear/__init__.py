"""Least squares, shared by LinearRegression, M5, ModelTree, PCR and the combiners."""
