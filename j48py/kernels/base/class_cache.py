"""Remembers answers about a class until it or a base is patched, which CPython marks by a new version number.

It is compiled because a fit asks some fifty times, and the prediction of one row some ten times.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import cython

if cython.compiled:
    from cython.cimports.j48py.kernels.base.objects import version_of

MOST_CLASSES = 1000


@cython.final
@cython.cclass
class Examiner:
    """`examine(cls, methods)` gives the first that a class overrides, and the names that an object could hide."""

    examine: Any
    answers: dict[int, dict[Any, Any]]

    def __init__(self, examine: Callable[[type, tuple[str, ...]], tuple[str | None, tuple[str, ...]]]) -> None:
        self.examine, self.answers = examine, {}

    def first_override(self, subject: object, *methods: str) -> str | None:
        """The name of the first of these methods that an object or a class has, and that is not stock."""
        return self._first(subject, methods)

    def is_stock(self, subject: object, *methods: str) -> bool:
        return self._first(subject, methods) is None

    def all_stock(self, subjects: Iterable[object], *methods: str) -> bool:
        for subject in subjects:  # noqa: SIM110
            if self._first(subject, methods) is not None:
                return False
        return True

    @cython.cfunc
    def _first(self, subject: Any, methods: Any) -> Any:
        found, names = self._examined(subject if isinstance(subject, type) else type(subject), methods)
        if found is None and names and not isinstance(subject, type):
            own = getattr(subject, "__dict__", ())
            for name in names:
                if name in own:
                    return name
        return found

    @cython.cfunc
    def _examined(self, cls: Any, methods: Any) -> Any:
        known: dict[Any, Any] | None = self.answers.get(version_of(cls)) if cython.compiled else None
        if known is not None and (answer := known.get(methods)) is not None:
            return answer
        answer = self.examine(cls, methods)
        if len(self.answers) > MOST_CLASSES:
            self.answers.clear()
        if cython.compiled and version_of(cls):
            self.answers.setdefault(version_of(cls), {})[methods] = answer
        return answer
