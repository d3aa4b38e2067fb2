"""One column of a table."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

import attrs

from j48py.core.errors import DataError
from j48py.core.state import State
from j48py.data.dates import DEFAULT_DATE_FORMAT, parse_date
from j48py.data.escapes import as_token
from j48py.data.labels import (
    FROM_TEXT,
    LabelType,
    PooledStrings,
    StringPool,
    WithheldLabels,
    exact_number,
    label_type_of,
    plain_places,
    shorter_floats,
    unique_places,
)

AttributeType = Literal["numeric", "nominal", "string", "date"]
TYPES = get_args(AttributeType)
MAX_WITHHELD_LABELS = 2**26
_DATE_PATTERN = re.compile("yy|MM|dd|HH")


def _labels(given: Iterable[str]) -> tuple[str, ...]:
    """Two kinds of sequence stand in for a tuple."""
    return given if type(given) in (WithheldLabels, PooledStrings) else tuple(given)  # type: ignore[return-value]


def refuse_repeats(texts: Iterable[str], what: str) -> None:
    for text, count in Counter(texts).items():
        if count > 1:
            raise DataError(f"{text!r} is {what} {count} times. Make each one different.")


@attrs.frozen(slots=False)
class Attribute:
    """A column. A nominal or string cell holds its index in `values`; a date, milliseconds since 1970.

    As in Java, the second argument may also be a list of labels, None for strings, or the pattern of a date.
    `time_zone` is that of the dates that name none. `label_type` says what the labels were given as.
    `decimal_mark` is that of the CSV file that it came from, where a later file could be taken to have the other,
    and `unit` is what its numbers had beside them there, such as % or kg.
    `is_duration` says that it was given as time differences, which as numbers are milliseconds.
    """

    name: str
    type: AttributeType = "numeric"
    values: tuple[str, ...] = attrs.field(default=(), converter=_labels, hash=False)
    date_format: str = attrs.field(default=DEFAULT_DATE_FORMAT, repr=False)
    weight: float = attrs.field(default=1.0, repr=False)
    time_zone: str = attrs.field(default="UTC", repr=False, kw_only=True)
    label_type: LabelType = attrs.field(default="text", repr=False, eq=False, kw_only=True)
    decimal_mark: str = attrs.field(default="", repr=False, eq=False, kw_only=True)
    unit: str = attrs.field(default="", repr=False, eq=False, kw_only=True)
    is_duration: bool = attrs.field(default=False, repr=False, eq=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise DataError(f"The name of an attribute must be text, not {self.name!r}.")
        if not (isinstance(self.type, str) and self.type in TYPES) and not self.values:
            vars(self).update(_declared_as_in_java(self.type))
        values = self.values
        if self.type not in (("nominal", "string") if values else TYPES):
            raise DataError(f"{self.name!r} must be numeric or a date, or else nominal or string with its values.")
        if values and type(values) is tuple:
            if set(map(type, values)) != {str}:
                vars(self).update(values=tuple(map(str, values)), label_type=label_type_of(values))
            if len(set(self.values)) < len(values):
                refuse_repeats(self.values, f"a label of {self.name!r}")

    @property
    def is_numeric(self) -> bool:
        """Dates are numeric too."""
        return self.type in ("numeric", "date")

    @property
    def is_nominal(self) -> bool:
        """Whether its cells are among a fixed list of labels."""
        return self.type == "nominal"

    @property
    def is_string(self) -> bool:
        """Whether its cells are free text."""
        return self.type == "string"

    @property
    def is_date(self) -> bool:
        """Whether its cells are moments in time."""
        return self.type == "date"

    @property
    def states_zone(self) -> bool:
        """Whether its dates are known to be true moments, and not just what a clock showed somewhere."""
        return self.time_zone != "UTC" or bool(set(re.sub("'[^']*'", "", self.date_format)) & set("zZX"))

    @property
    def is_withheld(self) -> bool:
        """Whether the labels are placeholders, because the model that was saved does not use them."""
        return isinstance(self.values, WithheldLabels)

    @property
    def num_values(self) -> int:
        """How many labels or strings it has."""
        return len(self.values)

    @property
    def index(self) -> int:
        """Its place in the table whose `attribute` or `class_attribute` gave it."""
        if "_index" not in vars(self):
            raise DataError(f"An attribute has an index only in a table. Ask for data.attribute({self.name!r}).index.")
        return int(vars(self)["_index"])

    @functools.cached_property
    def codes(self) -> dict[str, int]:
        """Each label's index."""
        return {} if self.is_withheld else dict(zip(self.values, range(len(self.values)), strict=True))

    @functools.cached_property
    def plain_codes(self) -> dict[str, int]:
        """The same by each label's plain spelling, where no other label shares that."""
        return plain_places(self.codes)

    @functools.cached_property
    def number_codes(self) -> dict[Any, int]:
        """The same by the value of each label that is a number, or that was given as a boolean."""
        if self.label_type == "boolean":
            return unique_places(self.labels)
        shorter = map(shorter_floats, self.codes) if self.label_type == "float" else ()
        spellings = [*zip(*shorter, strict=True), self.codes]  # the exact one comes last, and so wins
        found = (unique_places(map(exact_number, texts)) for texts in spellings)
        return {number: code for each in found for number, code in each.items() if number is not None}

    @functools.cached_property
    def labels(self) -> tuple[Any, ...]:
        """The labels as they were given: text, or else integers, booleans or floats."""
        try:
            return tuple(map(FROM_TEXT[self.label_type], self.values))
        except (KeyError, ValueError):  # a filter has renamed some
            return tuple(self.values)

    def value(self, index: float) -> str:
        """The label with this index."""
        if not 0 <= index < len(self.values):
            raise DataError(f"{self.name!r} has {len(self.values)} labels, and none with the index {index}.")
        return self.values[int(index)]

    def index_of_value(self, label: str) -> int:
        """−1 if there is no such label."""
        return self.codes.get(label, -1)

    def enumerate_values(self) -> Sequence[str]:
        """Java's name for `values`."""
        return self.values

    def parse_date(self, text: str) -> float:
        """The cell for a date in this attribute's pattern."""
        value = parse_date(text, self.date_format, self.time_zone)
        if value is None:
            raise DataError(
                f"{text[:60]!r} is not a date in the pattern of {self.name!r}, {self.date_format}. "
                "Correct it, or write ? if it is missing."
            )
        return value

    def add_string_value(self, text: str) -> int:
        """The cell for this string. It joins the `values` of a table when a row that holds it does."""
        if not self.is_string or not isinstance(text, str):
            raise DataError(f"Only text can be added, to a string attribute; {self.name!r} is {self.type}.")
        return self.pool.add(text)

    @functools.cached_property
    def pool(self) -> StringPool:
        """The strings, with those that `add_string_value` was given."""
        return self.values.pool if isinstance(self.values, PooledStrings) else StringPool(self.values)

    def placed_at(self, index: int) -> "Attribute":
        """An equal attribute that knows its `index`."""
        twin = object.__new__(Attribute)
        vars(twin).update(vars(self), _index=index, _unplaced=self, **{"pool": self.pool} if self.is_string else {})
        return twin

    def withheld(self) -> "Attribute":
        """With placeholders for its labels."""
        return attrs.evolve(self, values=WithheldLabels(len(self.values)), label_type="text") if self.values else self

    if not TYPE_CHECKING:

        def __getstate__(self):
            """Without what was worked out, or added to the pool."""
            return attrs.asdict(self, recurse=False)

    def get_state(self) -> dict[str, Any]:
        """As a model file holds it."""
        state = attrs.asdict(
            self, recurse=False, filter=lambda field, value: field.name == "type" or value != field.default
        )
        if self.values:
            del state["values"]
            state |= {"num_values": len(self.values)} if self.is_withheld else {"values": list(self.values)}
        return state

    @classmethod
    def from_state(cls, state: State) -> "Attribute":
        """The reverse of `get_state`, which trusts nothing."""
        given: dict[str, Any] = {key: state[key].text() for key in ("date_format", "time_zone", "unit") if key in state}
        if "values" in state:
            given["values"] = [label.text() for label in state["values"].items()]
        elif "num_values" in state:
            given["values"] = WithheldLabels(state["num_values"].index(MAX_WITHHELD_LABELS + 1, least=1))
        if "weight" in state:
            given["weight"] = state["weight"].number()
        if "label_type" in state:
            given["label_type"] = state["label_type"].text(*FROM_TEXT)
        if "decimal_mark" in state:
            given["decimal_mark"] = state["decimal_mark"].text(".", ",")
        if "is_duration" in state:
            given["is_duration"] = state["is_duration"].flag()
        kind: Any = state["type"].text(*TYPES)
        return cls(state["name"].text(), kind, **given)

    def __str__(self) -> str:
        """Its line in an ARFF file."""
        kind: str = self.type
        if self.is_nominal:
            kind = "{" + ",".join(map(as_token, self.values)) + "}"
        elif self.is_date:
            kind = f"date {as_token(self.date_format)}"
        weight = "" if self.weight == 1 else f" {{{repr(float(self.weight)).removesuffix('.0')}}}"
        return f"@attribute {as_token(self.name)} {kind}{weight}"


def _declared_as_in_java(declared: Any) -> dict[str, Any]:
    if declared is None or isinstance(declared, bool):
        return {"type": "numeric" if declared is False else "string"}
    if isinstance(declared, str):
        return {"type": "date", "date_format": declared} if _DATE_PATTERN.search(declared) else {}
    return {"type": "nominal", "values": tuple(declared)} if isinstance(declared, Iterable) else {}
