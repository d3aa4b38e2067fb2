"""What a table's columns are: Attribute and Header."""

import functools
import operator
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, get_args

import attrs

from j48py.core.errors import DataError
from j48py.core.spelling import on_command_line
from j48py.core.state import State

AttributeType = Literal["numeric", "nominal", "string", "date"]
DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


def _labels(given: Iterable[str]) -> tuple[str, ...]:
    return tuple(given)


def _refuse_repeats(texts: Iterable[str], what: str) -> None:
    for text, count in Counter(texts).items():
        if count > 1:
            raise DataError(f"{text!r} is {what} {count} times. Make each one different.")


@attrs.frozen(slots=False)
class Attribute:
    """A column. A nominal or string cell holds its index in `values`; a date, milliseconds since 1970."""

    name: str
    type: AttributeType = "numeric"
    values: tuple[str, ...] = attrs.field(default=(), converter=_labels)
    date_format: str = attrs.field(default=DEFAULT_DATE_FORMAT, repr=False)
    weight: float = attrs.field(default=1.0, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.type not in ("numeric", "nominal", "string", "date") or (self.values and self.is_numeric):
            raise DataError(f"{self.name!r} must be numeric or a date, or else nominal or string with its values.")
        if self.values and len(set(self.values)) < len(self.values):
            _refuse_repeats(self.values, f"a label of {self.name!r}")

    @property
    def is_numeric(self) -> bool:
        """Dates are numeric too."""
        return self.type in ("numeric", "date")

    @property
    def is_nominal(self) -> bool:
        return self.type == "nominal"

    @property
    def num_values(self) -> int:
        return len(self.values)

    @functools.cached_property
    def codes(self) -> dict[str, int]:
        """Each label's index."""
        return dict(zip(self.values, range(len(self.values)), strict=True))

    def value(self, index: float) -> str:
        return self.values[int(index)]

    def index_of_value(self, label: str) -> int:
        """−1 if there is no such label."""
        return self.codes.get(label, -1)

    def get_state(self) -> dict[str, Any]:
        return attrs.asdict(self, filter=lambda field, value: field.name == "type" or value != field.default)

    @classmethod
    def from_state(cls, state: State) -> "Attribute":
        values, date_format, weight = state["values"], state["date_format"], state["weight"]
        kind: Any = state["type"].text(*get_args(AttributeType))
        return cls(
            state["name"].text(),
            kind,
            () if values.is_null else [label.text() for label in values.items()],
            DEFAULT_DATE_FORMAT if date_format.is_null else date_format.text(),
            1.0 if weight.is_null else weight.number(),
        )


@attrs.frozen(slots=False)
class Header:
    """The attributes of a table, and which one is the class: −1 for none."""

    attributes: tuple[Attribute, ...] = attrs.field(converter=tuple[Attribute, ...])
    class_index: int = attrs.Factory(lambda self: len(self.attributes) - 1, takes_self=True)
    relation_name: str = "data"
    # Plain tuples compare many times faster than objects, and every prediction compares two headers.
    signature: tuple[object, ...] = attrs.field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if len({each.name for each in self.attributes}) < len(self.attributes):
            _refuse_repeats((each.name for each in self.attributes), "the name of an attribute")
        if not -1 <= self.class_index < len(self.attributes):
            raise DataError(f"There is no attribute number {self.class_index} (from 0) to be the class.")
        columns = [(each.name, each.type, each.values if each.type == "nominal" else ()) for each in self.attributes]
        object.__setattr__(self, "signature", (self.class_index, *columns))

    @property
    def class_attribute(self) -> Attribute:
        if self.class_index < 0:
            raise DataError("The data has no class attribute. Choose one with with_class().")
        return self.attributes[self.class_index]

    @property
    def num_classes(self) -> int:
        """1 for a numeric class."""
        return 1 if self.class_attribute.is_numeric else self.class_attribute.num_values

    @functools.cached_property
    def predictors(self) -> tuple[int, ...]:
        """The indices of all attributes but the class."""
        return tuple(index for index in range(len(self.attributes)) if index != self.class_index)

    @functools.cached_property
    def strings(self) -> tuple[tuple[str, ...], ...]:
        """The values of each string attribute, which the signature leaves out."""
        return tuple(each.values for each in self.attributes if each.type == "string")

    @functools.cached_property
    def indices(self) -> dict[str, int]:
        """Each attribute's index, by name."""
        return {each.name: index for index, each in enumerate(self.attributes)}

    @functools.cached_property
    def label_counts(self) -> dict[int, int | None]:
        """The attributes that a tree can test, each with its number of labels, or None if it is numeric."""
        return {
            index: len(each.values) if each.type == "nominal" else None
            for index, each in enumerate(self.attributes)
            if each.type != "string" and index != self.class_index
        }

    def index_of(self, attribute: str | int) -> int:
        """The index of an attribute given by name or by number: from 0, or negative from the end."""
        count = len(self.attributes)
        if not isinstance(attribute, str):
            if -count <= operator.index(attribute) < count:
                return operator.index(attribute) % count
            first = int(on_command_line.get())  # where attributes are counted from 1, as in Weka
            raise DataError(
                f"There is no attribute number {attribute + first}: they run from {first} to {count - 1 + first}."
            )
        if attribute not in self.indices:
            names = ", ".join(repr(name) for name in list(self.indices)[:20]) + (", ..." if count > 20 else "")
            raise DataError(f"There is no attribute {attribute!r}. Choose one of {names}.")
        return self.indices[attribute]

    def with_class(self, attribute: str | int) -> "Header":
        return attrs.evolve(self, class_index=self.index_of(attribute))

    def get_state(self) -> dict[str, Any]:
        attributes = [each.get_state() for each in self.attributes]
        return {"relation_name": self.relation_name, "attributes": attributes, "class_index": self.class_index}

    @classmethod
    def from_state(cls, state: State) -> "Header":
        attributes = [Attribute.from_state(each) for each in state["attributes"].items(least=1)]
        return cls(attributes, state["class_index"].index(len(attributes)), state["relation_name"].text())
