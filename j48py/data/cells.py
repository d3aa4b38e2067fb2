"""A cell as text, and text as a number."""

import math
import re
from collections.abc import Sequence

from j48py.core.errors import DataError
from j48py.core.numbers import fixed
from j48py.core.quoting import quote
from j48py.data.dates import format_date
from j48py.data.header import Attribute, Header

BLANKS = " \t\n\xa0\ufeff"
NOT_AVAILABLE = frozenset({"nan", "+nan", "-nan", "na", "n/a", "#n/a", "<na>", "null"})  # in any case
_NUMBER = re.compile(r"[+-]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[+-]?\d++)?|inf|infinity)", re.ASCII | re.IGNORECASE)


def cell_text(attribute: Attribute, value: float, decimals: int = 6) -> str:
    """As Weka shows a cell in an ARFF row."""
    if math.isnan(value):
        return "?"
    if attribute.type == "numeric":
        return fixed(value, decimals)
    return quote(date_text(attribute, value) if attribute.type == "date" else attribute.value(value))


def row_text(header: Header, values: Sequence[float], is_sparse: bool = False) -> str:
    """As Weka shows a row, without its weight. The sparse form leaves out zeros and first labels, but no string."""
    if not is_sparse:
        return ",".join(map(cell_text, header.attributes, values))
    cells = enumerate(zip(header.attributes, values, strict=True))
    shown = [f"{index} {cell_text(each, value)}" for index, (each, value) in cells if value or each.type == "string"]
    return f"{{{','.join(shown)}}}"


def java_hash(text: str) -> int:
    """`String.hashCode`."""
    units, code = text.encode("utf-16-be", "surrogatepass"), 0
    for high, low in zip(units[::2], units[1::2], strict=True):
        code = (31 * code + 256 * high + low) % 2**32
    return (code ^ 2**31) - 2**31


def date_text(attribute: Attribute, value: float) -> str:
    return format_date(value, attribute.date_format, attribute.time_zone)


def number_text(value: float) -> str:
    """The shortest text that reads back as the same float; `?` for NaN."""
    if math.isfinite(value):
        return repr(float(value)).removesuffix(".0")
    return "?" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def parse_number(text: str) -> float | None:
    """NaN for a marker such as NA; None for what is no number, including much that Python's `float` would take."""
    if _NUMBER.fullmatch(text):
        return float(text)
    return math.nan if text.lower() in NOT_AVAILABLE else None


def excerpt(text: str) -> str:
    """Text for a message: quoted, and cut if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def label_list(attribute: Attribute) -> str:
    """The first few labels, for a message."""
    shown = [quote(label[:40]) for label in attribute.values[:10]] + ["..."] * (attribute.num_values > 10)
    return f"{{{', '.join(shown)}}}"


def not_a_number(name: str, text: str) -> DataError:
    return DataError(
        f"{excerpt(text)} is not a number, and {excerpt(name)} is numeric. Correct it, or make it missing."
    )


def unknown_class(target: Attribute, label: str) -> DataError:
    return DataError(
        f"{excerpt(label)} is not a label of the training data's class, {excerpt(target.name)} {label_list(target)}. "
        "Correct it, or make it missing."
    )
