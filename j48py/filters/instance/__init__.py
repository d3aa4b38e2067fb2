"""Filters that draw, drop, shuffle or weigh rows."""
