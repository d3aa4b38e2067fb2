"""What a CSV column holds: numbers, dates or labels. Where its cells do not settle that, the user is asked."""

import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data.cells import excerpt
from j48py.data.csv.options import CsvOptions
from j48py.data.csv.rows import CellError, CsvColumn
from j48py.data.csv.shown import ShownNumber, date_patterns, is_gap, is_money, may_be_figure, shown_number
from j48py.data.csv.totals import is_caption, total_labels
from j48py.data.dates import parse_date
from j48py.data.header import DEFAULT_DATE_FORMAT, Attribute
from j48py.data.validity import Floats

USUAL_MARKS = {",": ".", ";": ","}  # by separator
FEW = 5  # stray cells, or the least number of others that makes them stray
MANY = 10  # different values

_ADDRESS = re.compile(r"\.".join([r"(?:25[0-5]|(?:2[0-4]|1\d|[1-9])?\d)"] * 4))  # 192.168.100.101
_GRADE = re.compile(r"[1-9][-+]?")
_DAY_AND_MONTH = re.compile(r"dd?\WMM?\W|MM?\Wdd?\W")

Typed = tuple[Attribute, Sequence[float] | None]


class TextColumn:
    """A column that has more than plain numbers. Its `cells` are indices of its different `texts`."""

    def __init__(self, column: CsvColumn, cells: Floats, options: CsvOptions) -> None:
        self.column, self.options, self.texts = column, options, list(column.labels)
        self.wanted = column.expected.type if column.expected else None
        self._cells = cells
        self.notes: list[str] = []
        # Most columns are plainly words, which one quick look shows.
        is_open = self.wanted or options.date_format or any(map(may_be_figure, self.texts))
        self.is_nominal = column.is_nominal or self.wanted in ("nominal", "string") or not is_open

    @functools.cached_property
    def counts(self) -> dict[str, int]:
        """How often each text comes, but for those that may mean "missing"."""
        counts = np.bincount(np.fmax(self._cells, -1).astype(np.intp) + 1, minlength=len(self.texts) + 1)[1:].tolist()
        return {text: count for text, count in zip(self.texts, counts, strict=True) if count and not is_gap(text)}

    @functools.cached_property
    def numbers(self) -> dict[str, ShownNumber]:
        """The texts that are numbers; none at all if the column is not one of numbers."""
        if self.wanted == "date" or (self.column.has_quoted_text and not self.wanted):
            return {}
        if not self.wanted and self._figures and all(map(date_patterns, self._figures[:50])):
            return {}
        if not self.wanted and _are_codes(self._figures):
            return {}
        found = {text: number for text in self._figures if (number := shown_number(text))}
        worded = {text: number for text, number in found.items() if number.has_word}
        # A word is a unit only beside most of some measurements: not in "3 ish", "12 Elm" or "36 months".
        words = {number.unit for number in worded.values()}
        if not self._are_most(worded) or len(words) > 3 or not (self.wanted or _are_measured(worded.values())):
            found = {text: number for text, number in found.items() if text not in worded}
        return found if self.wanted or self._are_most(found) else {}

    @functools.cached_property
    def _figures(self) -> list[str]:
        """The texts that could be numbers or dates; none at all if most cells cannot."""
        found = list(filter(may_be_figure, self.counts))
        return found if self.wanted or self._are_most(found) else []

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some number can only be read with."""
        if self.is_nominal:
            return set()
        return {mark for number in self.numbers.values() if len(number.values) == 1 for mark in number.values}

    def settle(self, file_mark: str | None, delimiter: str) -> Typed:
        """The attribute, and what each text stands for: None if for its own index."""
        if self.column.is_code:
            return self._codes()
        if not self.is_nominal:
            if (self.numbers or self.wanted == "numeric") and self._is_pure(self.numbers, "number"):
                return self._as_numbers(file_mark, delimiter)
            try:
                if self.column.may_hold_dates and (dates := self._as_dates()):
                    return dates
            except DataError:
                if self.wanted or not self.column.has_quoted_text:
                    raise
        self._note_near_twins()
        return Attribute(self.column.name, "nominal", self.texts), None

    def _are_most(self, texts: Collection[str]) -> bool:
        if len(texts) in (0, len(self.counts)):
            return bool(texts)
        return 2 * sum(map(self.counts.__getitem__, texts)) > sum(self.counts.values())

    def _is_pure(self, fitting: dict[str, ShownNumber] | dict[str, float], noun: str) -> bool:
        """Whether all cells fit. If a few do not, they are taken for mistakes; if many, the column holds labels."""
        if len(fitting) == len(self.counts):
            return True
        strays = [text for text in self.counts if text not in fitting]
        bad, good = sum(map(self.counts.__getitem__, strays)), sum(map(self.counts.__getitem__, fitting))
        if noun == "date" or _are_measured(self.numbers.values()):
            are_few = 10 * bad <= good + bad or len(strays) <= 3 or (bad <= FEW and good > MANY)
        else:
            are_few = good >= FEW and bad <= min(FEW, max(1, (good + bad) // 10))
        fault = f"{excerpt(strays[0])} is not a {noun}"
        if self.wanted or are_few:
            if strays[0] == self.column.name:
                raise self._error(strays[0], "the header comes again, as where files were joined. Remove this line.")
            markers = spell("missing", sorted(self.options.missing) + strays[:3])
            advice = f"Correct it, or if it means a missing value, read with {markers}."
            raise self._error(strays[0], f"{fault}, but {excerpt(self.column.name)} holds {noun}s. {advice}")
        self.notes.append(f"{excerpt(self.column.name)} is read as labels, because {fault}. {self._nominal} says so.")
        return False

    def _as_numbers(self, file_mark: str | None, delimiter: str) -> Typed:
        name, numbers, marks = excerpt(self.column.name), self.numbers, self.marks
        units = {number.unit: text for text, number in reversed(numbers.items())}
        if len(units.keys() - {""}) > 1 or units.keys() == {"", "%"}:
            first, second = sorted(units.values(), key=self.column.labels.__getitem__)[-2:]
            raise self._error(second, f"{name} has both {excerpt(first)} and {excerpt(second)}. Use one unit.")
        own = max(
            sorted(marks), key=lambda each: sum(each in number.values for number in numbers.values()), default=None
        )
        settled = self.options.decimal_mark or own or file_mark
        # A test file may come from another program, so the training file's mark counts only if the separator agrees.
        trained, usual = self.column.training_mark, USUAL_MARKS.get(delimiter)
        settled = settled or (trained if trained == usual else None)
        mark = settled or usual
        # Few prices have three decimals. Those of fuel do, and then all of them.
        is_fuel = units.keys() <= {"$", "£"} and all("." in text for text in numbers)
        for text, number in numbers.items():
            if mark and mark not in number.values:
                message = f"{excerpt(text)} does not have {mark!r} as its decimal mark, as {name} should. Correct it."
                raise self._error(text, message)
            is_open = not settled and len(set(number.values.values())) > 1
            is_odd_price = is_open and (mark or ".") in text and is_money(number) and not is_fuel
            if is_open and (_is_doubtful(text, delimiter) or is_odd_price or trained not in ("", mark or ".")):
                small, large = sorted(number.values.values(), key=abs)
                choice = " or ".join(spell("decimal_mark", each) for each in ".,")
                cause = f" The training file had {trained!r} as its decimal mark." if trained else ""
                message = f"{excerpt(text)} in {name} could be {small:g} or {large:g}.{cause} Read with {choice}."
                raise self._error(text, message)
        values = [numbers[text].values[mark or "."] if text in numbers else math.nan for text in self.texts]
        return numeric_attribute(self.column.name, settled, delimiter, max(units, default="")), values

    def _as_dates(self) -> Typed | None:
        expected, stated = self.column.expected, self.options.date_format
        zone = expected.time_zone if expected else "UTC"
        known = [each for each in (stated, expected and expected.date_format) if each]
        shapes = {text: date_patterns(text) for text in (self.counts if known else self._figures)}

        def reading(order: int, is_rival: bool = False) -> dict[str, float]:
            """With the day first, or the month. The rival of a reading that fits all stops where it does not."""
            found = {}
            for text, patterns in shapes.items():
                for pattern in known + (patterns[order:][:1] or patterns):
                    if (value := parse_date(text, pattern, zone)) is not None:
                        found[text] = value
                        break
                if is_rival and text not in found:
                    break
            return found

        stated_order = next((int(each[0] == "M") for each in known if _DAY_AND_MONTH.match(each)), None)
        readings = [reading(stated_order or 0)]
        if stated_order is None and any(len(patterns) > 1 for patterns in shapes.values()):
            readings.append(reading(1, is_rival=len(readings[0]) == len(shapes)))
        dates = max(readings, key=len)
        if not (expected or (dates and self._are_most(dates))) or not self._is_pure(dates, "date"):
            return None
        other = readings[-1]
        if other is not dates and len(other) == len(dates) and other != dates:
            text = next(text for text in dates if dates[text] != other.get(text))
            choice = " or ".join(spell("date_format", each) for each in shapes[text])
            message = f"{excerpt(text)} in {excerpt(self.column.name)} could have the day first, or the month."
            raise self._error(text, f"{message} Read with {choice}.")
        # The attribute keeps the pattern, so that later files and frames are read in the same order.
        first = next(iter(dates), "")
        candidates = [*known, *shapes.get(first, ()), DEFAULT_DATE_FORMAT]
        sample = list(dates.items())[:1000] if len(candidates) > 2 else []  # before the default alone, the first wins
        pattern = max(candidates, key=lambda each: sum(parse_date(text, each) == value for text, value in sample))
        attribute = expected or Attribute(self.column.name, "date", date_format=pattern)
        return attribute, [dates.get(text, math.nan) for text in self.texts]

    def _codes(self) -> Typed:
        """Whole numbers as labels, each in its first spelling."""
        labels: dict[float, str] = {}
        numbers = {text: min(shown.values.values()) for text in self.counts if (shown := shown_number(text))}
        for text, number in numbers.items():
            labels.setdefault(number, text)
        attribute = Attribute(self.column.name, "nominal", labels.values())
        codes = {text: attribute.codes[labels[number]] for text, number in numbers.items()}
        return attribute, [codes.get(text, math.nan) for text in self.texts]

    def _note_near_twins(self) -> None:
        plain: dict[str, str] = {}
        for text in self.texts if 1 < len(self.texts) <= 200 and len(max(self.texts, key=len)) > 1 else ():
            twin = plain.setdefault(unicodedata.normalize("NFKC", text).casefold().removesuffix("."), text)
            if twin != text and len(text) > 1:
                both = f"{excerpt(twin)} and {excerpt(text)}"
                self.notes.append(f"{excerpt(self.column.name)} has both {both}, which are two labels, as in Weka.")
                return

    @property
    def _nominal(self) -> str:
        return spell("nominal", [*self.options.nominal, self.column.name])

    def _error(self, text: str, message: str) -> DataError:
        labels = "" if self.wanted else f" If the column holds labels, read with {self._nominal}."
        return CellError(message + labels, self.column, text)


def numeric_attribute(name: str, mark: str | None, delimiter: str, unit: str = "") -> Attribute:
    """It keeps the decimal mark, unless that is a point where one is taken for granted."""
    return Attribute(name, decimal_mark=mark if mark and (mark == "," or delimiter == ";") else "", unit=unit)


def look_like_data(names: Sequence[str], attributes: Sequence[Attribute]) -> bool:
    """Whether these names fit their own columns. Years, wavelengths and the numbers of columns are names: they rise."""
    numbers, recurring = [], []
    for name, attribute in zip(names, attributes, strict=True):
        if attribute.type == "numeric" and name and name != "?" and not is_gap(name):
            if not (number := shown_number(name)):
                return False
            numbers.append(min(number.values.values()))
        elif attribute.is_nominal:
            recurring.append(name in attribute.values)
    if not numbers:
        return len(recurring) > 1 and 2 * sum(recurring) > len(recurring)
    steps = {round(after - before, 9) for before, after in itertools.pairwise(numbers)}
    are_even = len(steps) == 1 and (len(numbers) > 2 or numbers[0] == 0 or numbers[0] > 1900)
    return any(recurring) or not ((are_even or len(numbers) > MANY) and min(steps) > 0)


def are_read_as_labels(attribute: Attribute, cells: Floats) -> bool:
    """Whether a column written from these would be read with no question asked, and with no label changed."""
    if len(cells) and cells[-1] >= 0 and is_caption(attribute.value(cells[-1])) and cells[-1] not in cells[:-1]:
        return False
    if attribute.is_nominal and total_labels(attribute.values):
        return False
    column = CsvColumn(attribute.name, False, labels=attribute.codes, offsets=[0] * attribute.num_values)
    try:
        return TextColumn(column, cells, CsvOptions()).settle(None, ",")[0].type != "numeric"
    except DataError:
        return False


def _are_codes(texts: Sequence[str]) -> bool:
    """Network addresses, or grades such as 2 and 2-, which could each be read as a number."""
    are_grades = all(map(_GRADE.fullmatch, texts)) and any(text.endswith("-") for text in texts)
    return are_grades or all(map(_ADDRESS.fullmatch, texts))


def _are_measured(numbers: Iterable[ShownNumber]) -> bool:
    """Whether these look like measurements, and not like a few codes or counts."""
    values: set[float] = set()
    for number in numbers:
        if len(values) <= MANY:
            values.add(min(number.values.values(), key=abs))
    return len(values) > MANY or (len(values) > 2 and not all(value.is_integer() for value in values))


def _is_doubtful(text: str, delimiter: str) -> bool:
    """1.200 has its usual meaning except between semicolons, and 1,200 has one only between those or commas."""
    return delimiter == ";" if "." in text else delimiter not in USUAL_MARKS
