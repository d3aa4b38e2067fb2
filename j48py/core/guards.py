"""A check that stands before a method in every one of j48py's classes, written once for all of them."""

from collections.abc import Callable
from types import MethodType
from typing import Any


class GuardedMethod:
    """Calls `guard(function, subject, ...)`. It has no `__dict__`, so a wrapper around it cannot pass for stock."""

    __slots__ = ("__func__", "_guard")

    def __init__(self, function: Callable[..., Any], guard: Callable[..., Any]) -> None:
        self.__func__, self._guard = function, guard

    def __get__(self, subject: object, cls: type | None = None) -> Any:
        return self if subject is None else MethodType(self, subject)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._guard(self.__func__, *arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        if name not in ("__name__", "__qualname__", "__annotations__"):
            raise AttributeError(name)
        return getattr(self.__func__, name)


def guard_methods(cls: type, guard: Callable[..., Any], *names: str) -> None:
    """Guard those of these methods that the class itself defines. A user's class is left as it was written."""
    if cls.__module__.startswith("j48py."):
        for name in names:
            if name in vars(cls) and not isinstance(vars(cls)[name], GuardedMethod):
                setattr(cls, name, GuardedMethod(vars(cls)[name], guard))
