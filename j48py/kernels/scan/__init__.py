"""The searches for each attribute's best test."""
