"""Keeps what was made from a model's parts, such as the table that it predicts by, until one of them is edited."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from j48py.kernels.base.watched import EDITS, Watched

T = TypeVar("T")


class WatchedList(list[Any]):
    """Counts each change to it as an edit."""

    __slots__ = ()


def _counted(change: Callable[..., Any]) -> Callable[..., Any]:
    def edit(*arguments: Any, **keywords: Any) -> Any:
        EDITS[0] += 1
        return change(*arguments, **keywords)

    return edit


for _name in "append clear extend insert pop remove reverse sort __delitem__ __iadd__ __imul__ __setitem__".split():  # noqa: SIM905
    setattr(WatchedList, _name, _counted(getattr(list, _name)))


class Memory(Generic[T]):
    """Most models predict once, in a fold. So parts are watched, and a result is kept, only from the second time on."""

    def __init__(self) -> None:
        self.kept: dict[object, tuple[int, T] | None] = {}

    def recall(self, key: object) -> T | None:
        kept = self.kept.get(key)
        return kept[1] if kept and kept[0] == EDITS[0] else None

    def would_keep(self, key: object) -> bool:
        return key in self.kept

    def offer(self, key: object, made: T, parts: Iterable[object]) -> None:
        if key in self.kept:
            _watch(list(parts))
        self.kept[key] = (EDITS[0], made) if key in self.kept else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Memory, ()


def fields_of(owner: object) -> dict[str, Any]:
    """Its attributes, in slots or not."""
    state: Any = owner.__getstate__()
    return (state[0] or {}) | state[1] if isinstance(state, tuple) else dict(state or {})


def _watch(parts: list[object]) -> None:
    """Those that can be watched, their lists, and all such that they hold."""
    seen = set()
    for part in parts:  # which grows on the way
        if isinstance(part, Watched) and id(part) not in seen:
            seen.add(id(part))
            part._set_watched(False)
            for name, value in fields_of(part).items():
                if type(value) is list:
                    setattr(part, name, WatchedList(value))
                parts.append(value)
            part._set_watched(True)
