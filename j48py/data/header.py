"""What a table's columns are."""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

from j48py.core.errors import DataError
from j48py.core.spelling import on_command_line
from j48py.core.state import State
from j48py.data.attribute import Attribute as Attribute
from j48py.data.attribute import AttributeType as AttributeType
from j48py.data.attribute import refuse_repeats
from j48py.data.dates import DEFAULT_DATE_FORMAT as DEFAULT_DATE_FORMAT
from j48py.data.labels import PooledStrings, unique_places
from j48py.data.labels import plain as plain
from j48py.kernels.base.valid_cells import LabelLimits

# An attribute, its name or its number.
Which: TypeAlias = Attribute | str | int


def _attributes(given: Iterable[Attribute]) -> tuple[Attribute, ...]:
    """Without the indices that they had in another table."""
    attributes = tuple(given)
    if not all(issubclass(cls, Attribute) for cls in set(map(type, attributes))):
        raise DataError(
            'A header is made of attributes, such as Attribute("size") or Attribute("ripe", ["no", "yes"]).'
        )
    return tuple([each.__dict__.get("_unplaced", each) for each in attributes])


@attrs.frozen(slots=False)
class Header:
    """The attributes of a table, and which one is the class: −1 for none."""

    attributes: tuple[Attribute, ...] = attrs.field(converter=_attributes)
    class_index: int = attrs.field(
        default=attrs.Factory(lambda self: len(self.attributes) - 1, takes_self=True), converter=operator.index
    )
    relation_name: str = "data"
    # Plain tuples compare many times faster than objects, and every prediction compares two headers.
    signature: tuple[object, ...] = attrs.field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if len({each.name for each in self.attributes}) < len(self.attributes):
            refuse_repeats((each.name for each in self.attributes), "the name of an attribute")
        if not -1 <= self.class_index < len(self.attributes):
            raise DataError(f"There is no attribute number {self.class_index} (from 0) to be the class.")
        columns = [
            (each.name, each.type, each.values if each.type == "nominal" else each.time_zone)
            for each in self.attributes
        ]
        object.__setattr__(self, "signature", (self.class_index, *columns))

    @property
    def class_attribute(self) -> Attribute:
        """The attribute to be predicted."""
        if self.class_index < 0:
            raise DataError("The data has no class attribute. Choose one with set_class_index or with_class.")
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
    def strings(self) -> tuple[Sequence[str], ...]:
        """The values of each string attribute, which the signature leaves out."""
        return tuple(each.values for each in self.attributes if each.type == "string")

    @functools.cached_property
    def units(self) -> tuple[str, ...]:
        """Each attribute's, which the signature leaves out too."""
        return tuple("time" if each.is_duration else each.unit for each in self.attributes)

    @functools.cached_property
    def labelled_indices(self) -> tuple[int, ...]:
        """The indices of the nominal and string attributes."""
        return tuple(index for index, each in enumerate(self.attributes) if not each.is_numeric)

    @functools.cached_property
    def string_indices(self) -> tuple[int, ...]:
        """The indices of the string attributes."""
        return tuple(index for index, each in enumerate(self.attributes) if each.type == "string")

    @functools.cached_property
    def placed_class(self) -> Attribute:
        """The class, knowing its `index`."""
        return self.class_attribute.placed_at(self.class_index)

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

    @functools.cached_property
    def limits(self) -> LabelLimits:
        """What the cells of a table under this header may be."""
        return LabelLimits([-1 if each.type in ("numeric", "date") else len(each.values) for each in self.attributes])

    @functools.cached_property
    def _plain_indices(self) -> dict[str, int]:
        return unique_places(map(plain, self.indices))

    def fits(self, other: "Header") -> bool:
        """Whether valid values under one are valid under the other, and have the class in the same place."""
        return self is other or (self.class_index == other.class_index and self.limits.equals(other.limits))

    def find(self, name: str) -> int | None:
        """The index of the attribute that a column of this name is meant for, whatever blanks are around either."""
        index = self.indices.get(name)
        return self._plain_indices.get(plain(name)) if index is None else index

    def index_of(self, attribute: Which) -> int:
        """The index of an attribute given by name or by number: from 0, or negative from the end."""
        count = len(self.attributes)
        if isinstance(attribute, Attribute):
            attribute = attribute.name
        if not isinstance(attribute, str):
            if -count <= operator.index(attribute) < count:
                return operator.index(attribute) % count
            first = int(on_command_line.get())  # where attributes are counted from 1, as in Weka
            raise DataError(
                f"There is no attribute number {attribute + first}: they run from {first} to {count - 1 + first}."
            )
        if (index := self.find(attribute)) is None:
            names = ", ".join(repr(name) for name in list(self.indices)[:20]) + (", ..." if count > 20 else "")
            raise DataError(f"There is no attribute {attribute!r}. Choose one of {names}.")
        return index

    def with_class(self, attribute: Which) -> "Header":
        """The same attributes, with this one as the class."""
        return attrs.evolve(self, class_index=self.index_of(attribute))

    def replacing(self, index: int, attribute: Attribute) -> "Header":
        """With this attribute in the place of another."""
        return attrs.evolve(self, attributes=[*self.attributes[:index], attribute, *self.attributes[index + 1 :]])

    def with_string(self, index: int, cell: float) -> "Header":
        """With the string that `add_string_value` gave this cell for. The header itself if it needs none."""
        attribute = self.attributes[index]
        if not attribute.is_string or not cell >= attribute.num_values or cell >= len(attribute.pool.strings):
            return self
        return self.replacing(index, attrs.evolve(attribute, values=PooledStrings(attribute.pool, int(cell) + 1)))

    def __getstate__(self) -> dict[str, Any]:
        """Without what was worked out."""
        return attrs.asdict(self, recurse=False)

    def get_state(self) -> dict[str, Any]:
        """As a model file holds it."""
        attributes = [each.get_state() for each in self.attributes]
        return {"relation_name": self.relation_name, "attributes": attributes, "class_index": self.class_index}

    @classmethod
    def from_state(cls, state: State) -> "Header":
        """The reverse of `get_state`, which trusts nothing."""
        attributes = [Attribute.from_state(each) for each in state["attributes"].items(least=1)]
        return cls(attributes, state["class_index"].index(len(attributes)), state["relation_name"].text())
