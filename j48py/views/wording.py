"""Names, numbers, equations and tables as the views show them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from j48py.core.numbers import fixed, half_up
from j48py.core.overrides import is_stock
from j48py.data.cells import cell_text
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats
from j48py.linear.model import LinearModel
from j48py.trees.split import ROUTING, Split

# What would break a line, command a terminal, reorder the text around it, or is not allowed in XML.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    r"""On one line, with control characters spelt out: `\n`."""
    return _UNSHOWABLE.sub(lambda found: repr(found[0])[1:-1], text)


def number(x: float, decimals: int = 3) -> str:
    """At most so many decimals; or so many digits, for a number that they would not do justice to."""
    return fixed(x + 0.0, decimals) if x == 0 or 0.01 <= abs(x) < 1e15 else f"{x:.{max(decimals, 1)}g}"


def figure(x: float, decimals: int) -> str:
    """Exactly so many decimals, for figures that are compared with each other."""
    return half_up(x if abs(x) >= 10**-decimals / 2 else abs(x), decimals)


def value_text(attribute: Attribute, value: float) -> str:
    """A cell or a threshold, in full but for the noise of its last bit."""
    if math.isnan(value):
        return "missing"
    if attribute.is_nominal:
        return plain(attribute.value(value))
    return plain(cell_text(attribute, value)) if attribute.type == "date" else f"{value:.15g}"


def is_plain(split: Split) -> bool:
    """Whether its attribute and its threshold or labels say all about which way a row goes."""
    return is_stock(split, *ROUTING)


def tested_value(split: Split, header: Header, row: Floats) -> str:
    """Of one row; empty for a test of the user's, which may read anything."""
    return value_text(header.attributes[split.att_index], float(row[split.att_index])) if is_plain(split) else ""


def side_text(split: Split, index: int, header: Header) -> str:
    """`= sunny`, `<= 75`"""
    text = plain(split.right_side(index, header)).removeprefix(" ")
    if split.threshold is None or index > 1 or not is_plain(split) or not is_stock(split, "right_side"):
        return text
    return f"{text.partition(' ')[0]} {value_text(header.attributes[split.att_index], split.threshold)}"


def branch_text(split: Split, index: int, header: Header) -> str:
    return f"{plain(split.left_side(header))} {side_text(split, index, header)}"


def equation(model: LinearModel, header: Header, decimals: int = 4) -> list[str]:
    """The intercept, and each term with its sign."""
    return [number(model.intercept, decimals), *signed_terms(model.by_name(header), decimals)]


def signed_terms(coefficients: Mapping[str, float], decimals: int = 4) -> list[str]:
    return [
        f"{'-' if coefficient < 0 else '+'} {number(abs(coefficient), decimals)} * {plain(name)}"
        for name, coefficient in coefficients.items()
        if coefficient
    ]


def by_class(labels: Sequence[str], weights: Iterable[float], decimals: int = 3) -> str:
    """`yes 9, no 5`, without the classes that have nothing."""
    pairs = zip(labels, weights, strict=True)
    return ", ".join(f"{plain(label)} {number(weight, decimals)}" for label, weight in pairs if weight > 1e-9)


def width(text: str) -> int:
    """In the columns of a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text if not unicodedata.combining(char))


def table(rows: Sequence[Sequence[str]], *, remarks: bool = False) -> list[str]:
    """Lined up: the first column to the left and the others to the right, but for a last one of `remarks`."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [" " * (room - width(cell)) + cell for cell, room in zip(row, widths, strict=True)]
        cells[0] = row[0] + " " * (widths[0] - width(row[0]))
        if remarks:
            cells[-1] = row[-1]
        lines.append("  ".join(cells).rstrip())
    return lines


class Grid(NamedTuple):
    """Rows of cells under a heading row, for `table` to line up or for a page to show."""

    rows: Sequence[Sequence[str]]
    remarks: bool = False


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]
