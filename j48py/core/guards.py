"""Puts a check, written once, before a method in every one of j48py's classes that defines it."""

from collections.abc import Callable
from typing import Any

Method = Callable[..., Any]


def guard_methods(cls: type, guard: Callable[[Method], Method], *names: str) -> None:
    """`guard` is a decorator. A user's class is left as it was written: it reaches a kernel only through ours."""
    if cls.__module__.startswith("j48py."):
        for name in set(names) & vars(cls).keys():
            method = vars(cls)[name]
            guarded = guard(method)
            # Under the method's own name, which is what tracebacks show and `is_stock` asks for.
            guarded.__code__ = guarded.__code__.replace(co_name=name, co_qualname=method.__code__.co_qualname)
            setattr(cls, name, guarded)
