"""Dates in Java's patterns, as milliseconds since 1970 in UTC."""

import functools
import re
from datetime import UTC, datetime, timedelta

from j48py.core.errors import DataError
from j48py.data.header import DEFAULT_DATE_FORMAT

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
LETTERS = "yMdDEHhamsSZX"
MAX_PATTERN_LENGTH = 200
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_NAMES = {"M": MONTHS, "E": WEEKDAYS, "a": ["AM", "PM"]}


@functools.lru_cache(256)
def split_pattern(pattern: str) -> tuple[tuple[str, str], ...]:
    """Pairs of a field, such as `yyyy`, and literal text; one of each pair is empty."""
    if pattern.count("'") % 2 or len(pattern) > MAX_PATTERN_LENGTH:
        raise DataError(f"the date pattern {pattern[:60]!r} is too long, or has a quote that is never closed.")
    pieces = []
    for field, letter, quoted, other in re.findall(r"(([A-Za-z])\2*)|('(?:[^']|'')*')|(.)", pattern, re.DOTALL):
        if letter not in LETTERS:
            raise DataError(f"the date pattern {pattern!r} has the letter {letter!r}. Use only {' '.join(LETTERS)}.")
        pieces.append((field, (quoted[1:-1].replace("''", "'") or "'") if quoted else other))
    return tuple(pieces)


def _is_name(field: str) -> bool:
    return field[0] in "Ea" or field.startswith("MMM")


@functools.lru_cache(256)
def _expression(pattern: str) -> re.Pattern[str]:
    pieces = split_pattern(pattern)
    is_number = [bool(field) and not _is_name(field) and field[0] not in "ZX" for field, _ in pieces]
    parts = []
    for (field, literal), number, touches in zip(pieces, is_number, [*is_number[1:], False], strict=False):
        if not field:
            parts.append(re.escape(literal))
        elif number:
            parts.append(rf" *+(\d{{1,{len(field) if touches else 9}}}+)")
        elif _is_name(field):
            parts.append(f"((?>(?i:{'|'.join(f'{name}|{name[:3]}' for name in _NAMES[field[0]])})))")
        else:
            parts.append(r"((?>(?:GMT|UTC)?[+-]\d\d(?::?[0-5]\d)?|Z|GMT|UTC))")
    return re.compile("".join(parts), re.ASCII)


def milliseconds(moment: datetime) -> float:
    """A moment with no zone is in UTC."""
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - EPOCH) / MILLISECOND


def parse_date(text: str, pattern: str = DEFAULT_DATE_FORMAT) -> float | None:
    """None if the text does not fit the pattern, or there is no such date. The default pattern is ISO 8601."""
    if pattern == DEFAULT_DATE_FORMAT:
        try:
            return milliseconds(datetime.fromisoformat(text))
        except ValueError:
            pass  # the pattern itself also allows fields without leading zeros
    found = _expression(pattern).fullmatch(text)
    if not found:
        return None
    fields = [field for field, _ in split_pattern(pattern) if field]
    try:
        return _moment({field[0]: _number(field, part) for field, part in zip(fields, found.groups(), strict=True)})
    except (ValueError, OverflowError):
        return None


def _number(field: str, text: str) -> int:
    if _is_name(field):
        return [name[:3].lower() for name in _NAMES[field[0]]].index(text[:3].lower()) + 1
    if field[0] in "ZX":
        digits = re.sub(r"\D", "", text).ljust(4, "0")
        return (int(digits[:2]) * 60 + int(digits[2:])) * (-1 if "-" in text else 1)
    return 1950 + (int(text) - 50) % 100 if field in ("y", "yy") and len(text) == 2 else int(text)


def _moment(given: dict[str, int]) -> float | None:
    get = given.get
    hour = get("H", get("h", 0) % 12 + 12 * (get("a") == 2))
    moment = datetime(get("y", 1970), get("M", 1), get("d", 1), hour, get("m", 0), get("s", 0), get("S", 0) * 1000)
    if "D" in given:
        moment = moment.replace(month=1, day=1) + timedelta(given["D"] - 1)
    elif "E" in given and "d" not in given:
        moment += timedelta((given["E"] - moment.isoweekday()) % 7)
    if any(given.get(letter, number) != number for letter, number in _fields(moment).items()):
        return None
    return milliseconds(moment) - 60_000 * get("Z", get("X", 0))


def _fields(moment: datetime) -> dict[str, int]:
    year, month, day, hour, minute, second, weekday, day_of_year, _ = moment.timetuple()
    numbers = (year, month, day, day_of_year, weekday + 1, hour, hour % 12 or 12, hour // 12 + 1, minute, second)
    return dict(zip("yMdDEHhamsS", (*numbers, moment.microsecond // 1000), strict=True))


def format_date(value: float, pattern: str = DEFAULT_DATE_FORMAT) -> str:
    """In UTC. A value outside the years 1 to 9999 is shown as a number."""
    try:
        moment = datetime(1970, 1, 1) + timedelta(milliseconds=value)
    except (OverflowError, ValueError):
        return repr(float(value))
    if pattern == DEFAULT_DATE_FORMAT:
        return moment.isoformat().removesuffix("000")
    numbers = _fields(moment)
    return "".join(literal or _field_text(field, numbers) for field, literal in split_pattern(pattern))


def _field_text(field: str, numbers: dict[str, int]) -> str:
    if field[0] in "ZX":
        return "+0000" if field[0] == "Z" else "Z"
    number = numbers[field[0]]
    if _is_name(field):
        return _NAMES[field[0]][number - 1][: 3 if len(field) < 4 else None]
    return str(number % 100 if field == "yy" else number).zfill(len(field))
