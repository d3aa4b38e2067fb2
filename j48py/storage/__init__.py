"""Model files: j48py's own, and those that Weka saved."""

from j48py.storage.files import load, save

__all__ = ["load", "save"]
