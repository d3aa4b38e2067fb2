"""The labels of an attribute: how people spell them, what they were given as, and two that are no plain tuple."""

import re
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Literal

import numpy as np

LabelType = Literal["text", "integer", "boolean", "float"]
FROM_TEXT: dict[LabelType, Callable[[str], Any]] = {
    "text": str,
    "integer": int,
    "boolean": {"True": True, "False": False}.__getitem__,
    "float": float,
}

# Also as it looks where a file in UTF-8 was read as Latin-1.
_BYTE_ORDER_MARK = re.compile("\ufeff|\xef\xbb\xbf")
_NUMBER = re.compile(r"\s*[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,4})?\s*")
_WHOLE_FLOAT = re.compile(r"-?\d+\.0")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[-+:.\dZ]*)?")
_PERIOD = re.compile(r"\d{4}(?:-\d\d|Q[1-4]|-\d\d-\d\d/[-\d]{10})")
_TIME = re.compile(r"(?:(?:0|(-?\d+)) days?,? \+?)?(\d\d?:\d\d:\d\d)(\.\d+)?")
TRUTHS = {"false": "0", "true": "1"}
FEWEST_ROWS, LABELS_PER_ROW = 10, 0.8  # of a column of identifiers


def plain(text: str) -> str:
    """What a name or a label is matched by where no other is spelled exactly like it."""
    bare = text
    if not text.isascii():
        bare = unicodedata.normalize("NFC", _BYTE_ORDER_MARK.sub("", text)).replace("\xa0", " ")
    bare = bare.strip()
    if len(bare) > 1 and bare[0] == bare[-1] != text[0] and bare[0] in "'\"":  # Weka keeps quotes that follow a blank
        bare = bare[1:-1]
    if bare.lower() in TRUTHS:
        return bare.lower()
    if ":" in bare:
        return _plain_time(bare)
    return bare[:-2] if _WHOLE_FLOAT.fullmatch(bare) else bare


def _plain_time(text: str) -> str:
    """Each library writes a moment, a time of day and a length of time in its own way."""
    if time := _TIME.fullmatch(text):
        days, clock, fraction = time.groups("")
        return f"{days and days + ' days '}{clock:0>8}{fraction.rstrip('0').rstrip('.')}"
    if _MOMENT.fullmatch(text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return str(moment).removesuffix(" 00:00:00")
    return text


def kind_of(label: str) -> str:
    """What it spells: a "number", "truth", "moment" or "period", or just "text"."""
    bare = plain(label)
    if bare in TRUTHS:
        return "truth"
    patterns = {"number": _NUMBER, "moment": _MOMENT, "period": _PERIOD}
    return next((kind for kind, pattern in patterns.items() if pattern.fullmatch(bare)), "text")


def plain_places(labels: Iterable[str]) -> dict[str, int]:
    """By each plain spelling that only one label has. Where there are no others, true and false are also 1 and 0."""
    places = unique_places(map(plain, labels))
    for twins in (TRUTHS, {digit: word for word, digit in TRUTHS.items()}):
        if places.keys() <= twins.keys():
            return places | {twins[spelling]: place for spelling, place in places.items()}
    return places


def exact_number(text: str) -> Decimal | None:
    """The value of a label that is a number, with every digit."""
    return Decimal(text.strip()) if _NUMBER.fullmatch(text) else None


def shorter_floats(label: str) -> tuple[str, str]:
    """As SQLite turns it into text, and as a column of single precision shows it."""
    number = float(label) if _NUMBER.fullmatch(label) else 0.0
    is_single = abs(number) < 1e38 and float(np.float32(number)) == number
    return (f"{number:.15g}", str(np.float32(number)) if is_single else label) if number else (label, label)


def unique_places(keys: Iterable[Any]) -> dict[Any, int]:
    """The place of each key that occurs only once."""
    places: dict[Any, int] = {}
    for place, key in enumerate(keys):
        places[key] = -1 if key in places else place
    return {key: place for key, place in places.items() if place >= 0}


def is_about_one_per_row(num_labels: int, num_rows: int) -> bool:
    return num_rows >= FEWEST_ROWS and num_labels >= LABELS_PER_ROW * num_rows


def label_type_of(given: Collection[Any]) -> LabelType:
    types = set(map(type, given))
    if not types:
        return "text"
    if types <= {bool, np.bool_}:
        return "boolean"
    if bool in types or not all(issubclass(each, int | float | np.integer | np.floating) for each in types):
        return "text"
    return "float" if any(issubclass(each, float | np.floating) for each in types) else "integer"


class WithheldLabels(Sequence[str]):
    """Stands for labels that a model file left out, and so equals any labels that are as many."""

    def __init__(self, count: int) -> None:
        self._numbers = range(1, count + 1)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        found = self._numbers[index]
        return tuple(f"?{each}" for each in found) if isinstance(found, range) else f"?{found}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | WithheldLabels) and len(other) == len(self)

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<{len(self)} labels, not saved>"


class StringPool:
    """The strings of an attribute, and all that were added to it since. Adding one moves no other."""

    def __init__(self, strings: Iterable[str]) -> None:
        self.strings = list(strings)
        self._places = {text: place for place, text in enumerate(self.strings)}
        self._lock = threading.Lock()

    def add(self, text: str) -> int:
        with self._lock:
            place = self._places.setdefault(text, len(self.strings))
            if place == len(self.strings):
                self.strings.append(text)
        return place


class PooledStrings(Sequence[str]):
    """The first so many strings of a pool. A tuple would be copied for each row that brings a new one."""

    def __init__(self, pool: StringPool, count: int) -> None:
        self.pool, self._places = pool, range(count)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index] if isinstance(index, slice) else self.pool.strings[self._places[index]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.pool.strings[: len(self)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | PooledStrings) and len(other) == len(self) and tuple(other) == tuple(self)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
