"""Remove: drop attributes, or keep only some."""

from collections.abc import Iterable
from itertools import chain

from j48py.core.errors import OptionError
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.filters.ranges import RANGE, RANGE_HELP, selected, stretches


@with_options
class Remove(Filter):
    """Removes a range of attributes."""

    invert_selection: bool = option(False, "-V", "Keep the range instead, in the order in which it is written.")
    attribute_indices: str = option("", "-R", RANGE_HELP, RANGE, shown="changed")

    kept: list[int] = learnt()

    def learns_from_rows(self, header: Header) -> bool:
        return False

    def learn(self, data: Instances) -> None:
        self.kept = self._choose()

    def set_state(self, state: State) -> None:
        self.kept = self._choose()

    def _choose(self) -> list[int]:
        header = self.input_header
        if self.invert_selection:
            items = stretches(self.attribute_indices, header)
            if sum(map(len, items)) == len(header.attributes):  # Weka does not reorder a whole table
                return list(range(len(header.attributes)))
            kept = list(dict.fromkeys(chain.from_iterable(items)))
            if len(kept) < sum(map(len, items)):
                raise OptionError(f"-V -R {self.attribute_indices} keeps an attribute twice. Name each one once.")
        else:
            kept = selected(self.attribute_indices, True, header)
        if not kept:
            raise OptionError(f"Remove {' '.join(self.get_options())} would leave no attribute. Change the range.")
        return kept

    def make_header(self) -> Header:
        header = self.input_header
        class_index = self.kept.index(header.class_index) if header.class_index in self.kept else -1
        return Header([header.attributes[index] for index in self.kept], class_index)

    def transform(self, values: Floats) -> Floats:
        return values.take(self.kept, axis=1)

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return [self.kept[index] for index in outputs]
