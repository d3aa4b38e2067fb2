"""Dates in Java's patterns, as milliseconds since 1970 in UTC."""

import functools
import operator
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from j48py.core.errors import DataError
from j48py.data.time_zones import ZONE_IN_A_DATE, minutes_ahead, time_zone

DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK_EPOCH = datetime(1970, 1, 1)
MILLISECOND = timedelta(milliseconds=1)
LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX"
_ZONE_LETTERS = "zZX"
_CHECKED_BY_DATETIME = frozenset("yMdHmsS")
_PLAIN_FIELDS = {"yyyy", *(letter * count for letter in "MdHms" for count in (1, 2))}
MAX_PATTERN_LENGTH = 200
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_NAMES = {"M": MONTHS, "L": MONTHS, "E": WEEKDAYS, "a": ["AM", "PM"], "G": ["AD"]}


@functools.lru_cache(256)
def split_pattern(pattern: str) -> tuple[tuple[str, str], ...]:
    """Pairs of a field, such as `yyyy`, and literal text; one of each pair is empty."""
    if pattern.count("'") % 2 or len(pattern) > MAX_PATTERN_LENGTH:
        raise DataError(f"the date pattern {pattern[:60]!r} is too long, or has a quote that is never closed.")
    pieces = []
    if "w" not in pattern:  # YYYY-MM-dd means the year, though Java takes Y for the year of a numbered week
        pattern = re.sub(r"('[^']*')|Y", lambda found: found[1] or "y", pattern)
    for field, letter, quoted, other in re.findall(r"(([A-Za-z])\2*)|('(?:[^']|'')*')|(.)", pattern, re.DOTALL):
        if letter not in LETTERS:
            raise DataError(f"the date pattern {pattern!r} has the letter {letter!r}. Use only {' '.join(LETTERS)}.")
        pieces.append((field, (quoted[1:-1].replace("''", "'") or "'") if quoted else other))
    return tuple(pieces)


def _is_name(field: str) -> bool:
    return field[0] in "EaG" or field.startswith(("MMM", "LLL"))


@functools.lru_cache(256)
def _expression(pattern: str) -> re.Pattern[str]:
    pieces = split_pattern(pattern)
    is_number = [bool(field) and not _is_name(field) and field[0] not in _ZONE_LETTERS for field, _ in pieces]
    parts = []
    for (field, literal), number, touches in zip(pieces, is_number, [*is_number[1:], False], strict=False):
        if not field:
            parts.append(re.escape(literal))
        elif number:
            parts.append(rf" *+(\d{{1,{len(field) if touches else 9}}}+)")
        elif _is_name(field):
            parts.append(f"((?>(?i:{'|'.join(f'{name}|{name[:3]}' for name in _NAMES[field[0]])})))")
        else:
            parts.append(f"({ZONE_IN_A_DATE})")
    return re.compile("".join(parts), re.ASCII)


def milliseconds(moment: datetime, zone: str = "UTC") -> float:
    """A moment with no zone of its own is in `zone`. As in Java, an hour that comes twice is the later one."""
    if zone == "UTC" and not moment.tzinfo:
        return (moment - _CLOCK_EPOCH) / MILLISECOND
    return ((moment if moment.tzinfo else moment.replace(tzinfo=time_zone(zone), fold=1)) - EPOCH) / MILLISECOND


def parse_date(text: str, pattern: str = DEFAULT_DATE_FORMAT, zone: str = "UTC") -> float | None:
    """None if the text does not fit the pattern, or there is no such date. The default pattern is ISO 8601."""
    if pattern == DEFAULT_DATE_FORMAT:
        try:
            moment = datetime.fromisoformat(text.replace(" UTC", "Z"))
        except ValueError:
            pass  # the pattern itself also allows fields without leading zeros
        else:
            return milliseconds(moment, zone)
    found = _expression(pattern).fullmatch(text)
    if not found:
        return None
    letters, readers = _readers(pattern)
    given = dict(zip(letters, map(operator.call, readers, found.groups()), strict=True))
    offsets = [given.pop(letter) for letter in _ZONE_LETTERS if letter in given]
    try:
        moment = _moment(given)
        if not given.keys() <= _CHECKED_BY_DATETIME and not given.items() <= _fields(moment).items():
            return None
    except (ValueError, OverflowError):
        return None
    return milliseconds(moment) - 60_000 * offsets[0] if offsets else milliseconds(moment, zone)


@functools.lru_cache(256)
def _readers(pattern: str) -> tuple[str, list[Callable[[str], int]]]:
    """Each field's letter, and what turns its text into a number."""
    fields = [field for field, _ in split_pattern(pattern) if field]
    readers: list[Callable[[str], int]] = [
        int if field in _PLAIN_FIELDS else functools.partial(_number, field) for field in fields
    ]
    return "".join(field[0] for field in fields), readers


def _number(field: str, text: str) -> int:
    if _is_name(field):
        return [name[:3].lower() for name in _NAMES[field[0]]].index(text[:3].lower()) + 1
    if field[0] in _ZONE_LETTERS:
        return minutes_ahead(text)
    return 1950 + (int(text) - 50) % 100 if field.lower() in ("y", "yy") and len(text) == 2 else int(text)


def _moment(given: dict[str, int]) -> datetime:
    get = given.get
    hour = get("H", get("k", get("K", get("h", 0)) % 12 + 12 * (get("a") == 2)) % 24)
    year, month = get("y", get("Y", 1970)), get("M", get("L", 1))
    moment = datetime(year, month, get("d", 1), hour, get("m", 0), get("s", 0), get("S", 0) * 1000)
    weekday = get("E", get("u", 0))
    if "d" in given:
        return moment
    if "D" in given:
        return moment.replace(month=1) + timedelta(given["D"] - 1)
    if "w" in given or "W" in given:  # a week starts on Sunday, and the first is the one that holds the first day
        first = moment.replace(month=1) if "w" in given else moment
        return first + timedelta(7 * (get("w", get("W", 1)) - 1) + weekday % 7 - first.isoweekday() % 7)
    if weekday or "F" in given:
        return moment + timedelta(7 * (get("F", 1) - 1) + (weekday - moment.isoweekday()) % 7)
    return moment


def _fields(moment: datetime) -> dict[str, int]:
    """The number that each letter stands for."""
    year, month, day, hour, minute, second, from_monday, day_of_year, _ = moment.timetuple()
    to_saturday = (5 - from_monday) % 7
    is_next_years_week = month == 12 and day + to_saturday > 31
    week = 1 if is_next_years_week else (day_of_year + to_saturday + 6) // 7
    numbers = (
        *(1, year, year + is_next_years_week, month, month, week, (day + to_saturday + 6) // 7),
        *(day_of_year, day, (day + 6) // 7, from_monday + 1, from_monday + 1),
        *(hour // 12 + 1, hour, hour or 24, hour % 12, hour % 12 or 12, minute, second, moment.microsecond // 1000),
    )
    return dict(zip(LETTERS, numbers, strict=False))


def format_date(value: float, pattern: str = DEFAULT_DATE_FORMAT, zone: str = "UTC") -> str:
    """In `zone`, unless the pattern states one, which is then UTC. Outside the years 1 to 9999, as a number."""
    pieces = split_pattern(pattern)
    try:
        moment = EPOCH + timedelta(milliseconds=value)
        if zone != "UTC" and not any(field and field[0] in _ZONE_LETTERS for field, _ in pieces):
            moment = moment.astimezone(time_zone(zone))
    except (OverflowError, ValueError):
        return repr(float(value))
    if pattern == DEFAULT_DATE_FORMAT:
        return moment.replace(tzinfo=None).isoformat().removesuffix("000")
    numbers = _fields(moment)
    return "".join(literal or _field_text(field, numbers) for field, literal in pieces)


def _field_text(field: str, numbers: dict[str, int]) -> str:
    if field[0] in _ZONE_LETTERS:
        return {"z": "UTC", "Z": "+0000", "X": "Z"}[field[0]]
    number = numbers[field[0]]
    if _is_name(field):
        return _NAMES[field[0]][number - 1][: 3 if len(field) < 4 else None]
    return str(number % 100 if field in ("yy", "YY") else number).zfill(len(field))
