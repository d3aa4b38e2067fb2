"""Numbers and dates as a spreadsheet shows them. One cell can often be read in two ways, so both are given."""

import functools
import math
import re
import unicodedata
from typing import NamedTuple

from j48py.data.cells import NOT_AVAILABLE, parse_number
from j48py.data.header import DEFAULT_DATE_FORMAT

_GAPS = NOT_AVAILABLE | {"none", "nil", "missing", "n.a.", "nat", "\\n", ".", "-", "--", "–", "—"}
_GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"}
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₽₩₪₺₫฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Rs\.?"
_ACCOUNTING_ZERO = re.compile(rf"(?:{_CURRENCY}) *-|- *(?:{_CURRENCY})")
_DRESSED = re.compile(
    rf"(?P<before>[-+(]? ?(?P<currency>{_CURRENCY})? *[-(]?)"
    r"(?P<digits>[.,]?[0-9]++(?:[.,' ][0-9]++)*+(?:[eE][-+]?[0-9]++)?)"
    rf"(?P<after>(?: ?(?P<sign>%|{_CURRENCY})|(?P<word> [^\W\d]{{1,8}}(?:/\w{{1,3}})?| ?°[CF]|[kcm]?[gml]))?[-)]?)"
)
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_DIGITS = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}([{other}' ])(?:(?:\d{{3}}\1)*|(?:\d\d\1)+)\d{{3}}|\d*)(?:[{mark}]\d+)?(?:[eE].*)?"
    )
    for mark, other in (".,", ",.")
}

_TIME = re.compile(r"(.*?)(?:(,? )\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?)?", re.DOTALL)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:.*)?", re.ASCII)
_DAYS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ["yyyy_M_d"],
    r"\d\d?([-/])\d\d?\1\d{4}": ["d_M_yyyy", "M_d_yyyy"],
    r"\d\d?(/)\d\d?/\d\d": ["d_M_yy", "M_d_yy"],
    r"\d\d?(\.)\d\d?\.\d{4}": ["d_M_yyyy"],
    r"\d\d?([- ])[A-Za-z]{3,9}\1\d{4}": ["d_MMM_yyyy"],
    r"\d\d?(-)[A-Za-z]{3}-\d\d": ["d_MMM_yy"],
    r"[A-Za-z]{3,9} \d\d?(,? )\d{4}": ["MMM d_yyyy"],
}
_ZEROS = str.maketrans("123456789", "0" * 9)

# A quick test that every number and date passes, and few words.
may_be_figure = re.compile(
    r"\W*+(?:(?:[A-Z]{1,3}|kr|Rs)\W++)?\d|[A-Za-z]{3,9}+ \d\d?,? \d{4}|[-+]?(?i:inf|infinity)\Z|"
    + _ACCOUNTING_ZERO.pattern
).match


class ShownNumber(NamedTuple):
    """`values` has the number under each decimal mark that makes sense of it. `unit` is $, % or kg, or empty."""

    values: dict[str, float]
    unit: str = ""
    has_word: bool = False


def is_money(number: ShownNumber) -> bool:
    return bool(re.fullmatch(_CURRENCY, number.unit))


def is_gap(text: str) -> bool:
    """Whether this is a usual spelling of "missing", among numbers or dates."""
    return len(text) < 10 and text.lower() in _GAPS


def shown_number(text: str) -> ShownNumber | None:
    """Such as 1,234.5 or $12 or 7 % or (3)."""
    if not text.isascii() and len(text) < 100:
        text = "".join(
            each if each.isdigit() and not each.isdecimal() else unicodedata.normalize("NFKC", each) for each in text
        )
        text = text.translate(_TYPOGRAPHY)
    found = _DRESSED.fullmatch(text)
    if not found:
        if _ACCOUNTING_ZERO.fullmatch(text):
            return ShownNumber(dict.fromkeys(".,", 0.0), text.strip(" -"))
        number = parse_number(text)  # such as 5. or inf
        return None if number is None or math.isnan(number) else ShownNumber(dict.fromkeys(".,", number))
    before, currency, digits, after, symbol, word = found.groups("")
    sign = _sign(before + after)
    values = {
        mark: sign * float((digits.replace(fit[1], "") if fit[1] else digits).replace(",", "."))
        for mark, pattern in _DIGITS.items()
        if sign and (fit := pattern.fullmatch(digits))
    }
    unit = (currency + symbol + word).strip()
    return ShownNumber(values, unit, bool(word)) if values else None


@functools.lru_cache(256)
def _sign(dress: str) -> int | None:
    return {"": 1, "+": 1, "-": -1, "()": -1}.get(re.sub(r"[^-+()]", "", dress))


def date_patterns(text: str) -> list[str]:
    """The patterns that a cell of this shape may be in: two for 01/02/2024, none if it is no date."""
    if _ISO.fullmatch(text):
        return [DEFAULT_DATE_FORMAT]
    return _patterns_of_shape(text.translate(_ZEROS)) if len(text) < 40 else []


@functools.lru_cache(1024)
def _patterns_of_shape(text: str) -> list[str]:
    if not (parts := _TIME.fullmatch(text)):
        return []
    day, gap, seconds, half = parts.groups()
    time = f"{gap}{'h' if half else 'H'}:mm{':ss' * bool(seconds)}{half[:-2] + 'a' if half else ''}" if gap else ""
    for shape, patterns in _DAYS.items():
        if found := re.fullmatch(shape, day):
            return [pattern.replace("_", found[1]) + time for pattern in patterns]
    return []
