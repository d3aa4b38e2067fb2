"""Every refusal is a J48pyError whose message says where, what, and what to do."""

import os
import sys
import warnings


class J48pyError(Exception):
    """j48py refused its input."""


class DataError(J48pyError, ValueError):
    """Data that cannot be read or used. `path` and `line` (from 1) say where, if known."""

    def __init__(self, message: str, path: str | os.PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.path, self.line = message, None if path is None else os.fspath(path), line

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.path, f"line {self.line}" if self.line else None]))
        return f"{where}: {self.message}" if where else self.message


class OptionError(J48pyError, ValueError):
    """An unknown scheme or option, or a value that an option cannot take."""


class ModelFileError(DataError):
    """A model file that is cut short, edited or foreign."""


class NotBuiltError(J48pyError, AttributeError):
    """A model or filter was used before it had seen data."""


class MissingExtraError(J48pyError, ImportError):
    """An optional package is not installed."""


class J48pyWarning(UserWarning):
    """The input was accepted, but perhaps not as meant."""


def warn(message: str) -> None:
    """Warn, pointing at the nearest caller outside the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "j48py":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, J48pyWarning, stacklevel=level)
