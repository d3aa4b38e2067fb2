"""Scanning the bytes of data files."""
