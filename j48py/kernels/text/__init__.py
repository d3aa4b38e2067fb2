"""The text of large trees, and their fields as arrays for a model file."""
