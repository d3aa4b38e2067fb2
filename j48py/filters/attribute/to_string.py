"""NominalToString."""

from collections.abc import Iterable

import attrs

from j48py.core.options import option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.filters.ranges import RANGE, RANGE_HELP, selected


@with_options
class NominalToString(Filter):
    """Makes nominal attributes strings: the way to StringToWordVector for texts that were read as labels."""

    attribute_indexes: str = option("last", "-C", RANGE_HELP, RANGE)

    def learn(self, data: Instances) -> None:
        self._read_as_strings()

    def set_state(self, state: State) -> None:
        self._read_as_strings()

    def _read_as_strings(self) -> None:
        """Later rows are taken to have strings already, so that a text which is no label is not lost on the way in."""
        attributes = list(self.input_header.attributes)
        for index in selected(self.attribute_indexes, False, self.input_header):
            if attributes[index].is_nominal:
                attributes[index] = attrs.evolve(attributes[index], type="string")
        self.input_header = attrs.evolve(self.input_header, attributes=attributes)

    def transform(self, values: Floats) -> Floats:
        return values

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs
