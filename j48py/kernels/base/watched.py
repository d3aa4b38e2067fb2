"""Notices edits to the parts of a tree, so that nothing that was made from them outlives a change.

It is compiled because every assignment to a node passes through it.
"""

from __future__ import annotations

import copyreg
from types import FunctionType
from typing import Any

import cython

if cython.compiled:
    from cython.cimports.cpython.object import PyObject_GenericSetAttr

EDITS = [0]  # to anything that is watched


class Watched:
    def __setattr__(self, name: str, value: Any) -> None:
        if callable(value) and isinstance(getattr(type(self), name, None), FunctionType):
            raise AttributeError(f"{name} cannot be replaced on one {type(self).__name__}. Override it in a subclass.")
        if cython.compiled:
            if self._is_watched:
                EDITS[0] += 1
            PyObject_GenericSetAttr(self, name, value)
        else:
            EDITS[0] += getattr(self, "_is_watched", False)
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def _set_watched(self, is_watched: cython.bint) -> None:
        if cython.compiled:
            self._is_watched = is_watched
        else:
            object.__setattr__(self, "_is_watched", is_watched)
