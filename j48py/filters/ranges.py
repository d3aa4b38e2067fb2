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


def stretches(text: str, header: Header) -> list[range]:
    """The indices of each item, in the order written."""
    count = len(header.attributes)
    found = []
    for item in filter(None, text.lower().split(",")):
        ends = [1 if end == "first" else count if end == "last" else int(end) for end in item.split("-")]
        if max(ends) > count:
            raise OptionError(f"-R {text} names attribute {max(ends)}, but there are only {count}. Change the range.")
        found.append(range(min(ends) - 1, max(ends)))
    return found


def selected(text: str, invert: bool, header: Header) -> list[int]:
    """The indices in the range, or those outside it, rising."""
    inside = set[int]().union(*stretches(text, header))
    return [index for index in range(len(header.attributes)) if (index in inside) != invert]
