"""Numbers as Weka and Java print them."""

import functools
import math
from decimal import ROUND_HALF_UP, Context, Decimal

from j48py.kernels.text.decimals import short_fixed

_HALF_UP = Context(prec=1000, rounding=ROUND_HALF_UP)
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def fixed(x: float, decimals: int) -> str:
    """At most so many decimals, ties away from zero, no trailing zeros: Weka's `doubleToString`."""
    return short_fixed(x, decimals) or exactly_fixed(float(x), decimals)


def exactly_fixed(x: float, decimals: int) -> str:
    """`fixed`, for any number. Its shortest digits stand if they fit; else its binary value is rounded."""
    text = repr(x)
    if text in _NOT_FINITE:
        return _NOT_FINITE[text]
    digits, unit = Decimal(text), Decimal(1).scaleb(-decimals)
    rounded = _HALF_UP.quantize(digits, unit)
    if rounded != digits and digits.copy_abs() != unit / 2:
        rounded = _HALF_UP.quantize(Decimal(x), unit)
    text = f"{rounded:f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def column(x: float, width: int, decimals: int) -> str:
    """`fixed`, padded so that the points of a column line up; not padded at all if it does not fit."""
    text = fixed(x, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - 1 if decimals else width
    if decimals >= width or len(whole) > room:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)


def half_up(x: float, decimals: int) -> str:
    """Exactly so many decimals, rounding the shortest digits half up: Java's `%.3f`."""
    text = repr(float(x))
    return _NOT_FINITE.get(text) or f"{_HALF_UP.quantize(Decimal(text), Decimal(1).scaleb(-decimals)):f}"


def java_double(x: float) -> str:
    """Java's `Double.toString`: `0.5`, `3.0`, `1.0E7`, `9.999E-4`."""
    text = repr(float(x))
    if x == 0 or 1e-3 <= abs(x) < 1e7:
        return text
    if text in _NOT_FINITE:
        return _NOT_FINITE[text]
    mantissa, _, exponent = f"{_HALF_UP.normalize(Decimal(text)):E}".partition("E")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}E{int(exponent)}"


@functools.lru_cache(maxsize=4096)  # most leaves are small, and alike
def two_decimals(x: float) -> str:
    """As J48 prints a leaf's weight: `3.0`, `12.35`."""
    return java_double(math.floor(100 * x + 0.5) / 100 if abs(x) < 1e16 else x)


def log10(x: float) -> float:
    """As a quotient, the way Weka works out column widths: log10(1000) falls just short of 3."""
    return math.log(x) / math.log(10)
