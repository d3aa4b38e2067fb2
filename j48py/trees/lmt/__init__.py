"""Logistic model trees, and the LogitBoost that fits their models."""
