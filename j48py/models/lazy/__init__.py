"""Schemes that keep their training rows, and do their work when asked."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass

_FROM_WEKA: dict[str, str] = {}
_BEYOND_WEKA: dict[str, str] = {}
