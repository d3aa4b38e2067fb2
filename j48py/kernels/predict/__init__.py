"""Prediction by trees, rules and ensembles."""
