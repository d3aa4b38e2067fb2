"""Weka's lists of attribute positions: `first-3,5,last`."""

import re

from j48py.core.errors import OptionError
from j48py.core.kinds import Kind
from j48py.data.header import Header

_POSITION = r"(?:first|last|0*[1-9][0-9]{0,9})"
_ITEM = re.compile(rf"{_POSITION}(?:-{_POSITION})?", re.IGNORECASE | re.ASCII)

RANGE_HELP = "The attributes, by position from 1, as in first-3,5,last."
INVERT_HELP = "Take the attributes that are not in the range."


def _accept(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(text)
    items = [item.strip() for item in text.strip().removesuffix(",").split(",")] if text.strip() else []
    if not all(map(_ITEM.fullmatch, items)):
        raise ValueError(text)
    return ",".join(items)


RANGE = Kind("text that lists positions from 1, such as 'first-3,5,last'", _accept, placeholder="RANGE")


def _accept_position(given: object) -> str:
    if not isinstance(given, str | int) or not re.fullmatch(_POSITION, text := str(given).strip(), re.I | re.A):
        raise ValueError(given)
    return text


POSITION = Kind("a position from 1, 'first' or 'last'", _accept_position, placeholder="POSITION")


def index_at(position: str, count: int, flag: str, noun: str = "attribute") -> int:
    """The index, from 0, of a position among `count` things."""
    number = {"first": 1, "last": count}.get(position.lower()) if position.isalpha() else int(position)
    if not number or number > count:
        raise OptionError(f"{flag} names {noun} {position}, but there are only {count}. Change it.")
    return number - 1


def ends(text: str, count: int, flag: str = "-R", noun: str = "attribute") -> list[tuple[int, int]]:
    """The first and last index of each item, as written."""
    items = [item.split("-") for item in filter(None, text.split(","))]
    shown = f"{flag} {text}"
    return [(index_at(item[0], count, shown, noun), index_at(item[-1], count, shown, noun)) for item in items]


def stretches(text: str, header: Header) -> list[range]:
    """The indices of each item, rising, in the order written."""
    return [range(min(item), max(item) + 1) for item in ends(text, len(header.attributes))]


def selected(text: str, invert: bool, header: Header) -> list[int]:
    """The indices in the range, or those outside it, rising."""
    inside = set[int]().union(*stretches(text, header))
    return [index for index in range(len(header.attributes)) if (index in inside) != invert]
