"""Schemes that keep their training rows, and do their work when asked."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.lazy.ibk import IBk as IBk

_FROM_WEKA = {"IBk": "ibk"}
_BEYOND_WEKA: dict[str, str] = {}
