"""What the filters that only pick attributes have in common."""

from collections.abc import Iterable

from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter


@with_options
class Picking(Filter):
    """A subclass learns `kept`: the index of each output attribute in the input."""

    kept: list[int] = learnt()

    def make_header(self) -> Header:
        target = self.input_header.class_index
        return Header(self._kept_attributes(), self.kept.index(target) if target in self.kept else -1)

    def _kept_attributes(self) -> list[Attribute]:
        return [self.input_header.attributes[index] for index in self.kept]

    def transform(self, values: Floats) -> Floats:
        return values.take(self.kept, axis=1)

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return [self.kept[index] for index in outputs]


@with_options
class PickingByRange(Picking):
    """Its options and the header say what it keeps, so it needs no rows and saves nothing."""

    def learns_from_rows(self, header: Header) -> bool:
        return False

    def learn(self, data: Instances) -> None:
        self.kept = self._choose()

    def set_state(self, state: State) -> None:
        self.kept = self._choose()

    def _choose(self) -> list[int]:
        raise NotImplementedError
