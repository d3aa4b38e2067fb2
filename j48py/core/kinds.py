"""The kinds of value that an option takes: how each is checked, read from a token, and written as one."""

import math
import operator
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.numbers import java_double

INT32 = 2**31


class Kind(NamedTuple):
    """`accept` takes a Python value and `parse` a token; both raise ValueError or TypeError if it is not `wanted`."""

    wanted: str
    accept: Callable[[Any], Any]
    parse: Callable[[str], Any] = str
    format: Callable[[Any], str] = str
    placeholder: str = "TEXT"


def _only(value: Any, good: bool) -> Any:
    if not good:
        raise ValueError(value)
    return value


SWITCH = Kind("True or False", lambda value: bool(_only(value, isinstance(value, bool | np.bool_))), placeholder="")
TEXT = Kind("text", lambda value: _only(value, isinstance(value, str)))
FILE = Kind("the path of a file", lambda path: TEXT.accept(os.fspath(path)), placeholder="FILE")


def integer(least: int = -INT32, most: int = INT32 - 1) -> Kind:
    def whole_number(value: Any) -> int:
        whole = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
        _only(value, not isinstance(value, bool) and least <= whole <= most)
        return whole

    return Kind(f"a whole number from {least} to {most}", whole_number, int, placeholder="N")


def real(least: float = -math.inf, most: float = math.inf, *, strictly: bool = False) -> Kind:
    def number(value: Any) -> float:
        inside = least < value < most if strictly else least <= value <= most
        return float(_only(value, inside and math.isfinite(value) and not isinstance(value, bool)))

    words = ("above", "below") if strictly else ("of at least", "at most")
    bounds = [f" {word} {bound:g}" for word, bound in zip(words, (least, most), strict=True) if math.isfinite(bound)]
    return Kind("a number" + " and".join(bounds), number, float, java_double, "X")


def choice(*names: str, tokens: Mapping[str, str] | None = None) -> Kind:
    """One of some names. `tokens` gives Weka's own spelling of each, where that is a code."""
    token_of = tokens or {name: name for name in names}
    name_of = {token: name for name, token in token_of.items()}
    listed = ", ".join(repr(name) if name == token else f"{name!r} ({token})" for name, token in token_of.items())
    return Kind(
        f"one of {listed}",
        lambda value: _only(value, value in token_of),
        lambda token: name_of.get(token, token),
        token_of.__getitem__,
        "|".join(name_of),
    )


def optional(kind: Kind) -> Kind:
    """That kind, or None, which is the option left out."""
    return kind._replace(wanted=f"{kind.wanted}, or None", accept=lambda v: None if v is None else kind.accept(v))


def accept(name: str, kind: Kind, value: object) -> Any:
    """A keyword's value, checked as an option's would be."""
    try:
        return kind.accept(value)
    except OptionError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"{name} must be {kind.wanted}, not {value!r}.") from None
