"""When a kernel may stand in for the classes: while the methods that it skips are the stock ones."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from j48py.core.overrides import is_stock

_is_plain = ContextVar("is_plain", default=False)


@contextmanager
def plain_route() -> Iterator[None]:
    """Within this block trees grow, prune and predict by their classes alone, so that a breakpoint in any method fires.

    The trees are the same, and take some hundred times as long.
    """
    before = _is_plain.set(True)
    try:
        yield
    finally:
        _is_plain.reset(before)


def may_skip(subject: object, *methods: str) -> bool:
    return not _is_plain.get() and is_stock(subject, *methods)


def allow_recursion(depth: int) -> None:
    """For the few methods that ask each son in turn, so that an override is asked at every node."""
    if 4 * depth > sys.getrecursionlimit() // 2:
        sys.setrecursionlimit(8 * depth)
