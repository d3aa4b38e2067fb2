"""What a model may remember from one tested row to the next.

Weka's IBk widens its ranges with every row that it predicts, and the figures of an evaluation depend on that. Here a
prediction never changes a model, so the memory belongs to the test, and ends with it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
_memories: ContextVar[dict[object, Any] | None] = ContextVar("memories", default=None)


@contextmanager
def carrying_over() -> Iterator[None]:
    """Around the predictions of one test set."""
    before = _memories.set({})
    try:
        yield
    finally:
        _memories.reset(before)


def memory_of(model: object, make: Callable[[], T]) -> T | None:
    """The model's own, made on first use; None outside a test."""
    memories = _memories.get()
    if memories is not None and model not in memories:
        memories[model] = make()
    return None if memories is None else memories[model]
