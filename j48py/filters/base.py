"""What every filter has in common."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Self

from j48py.core.options import OptionHandler, learnt, with_options
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.matching import as_instances, match


@with_options
class Filter(OptionHandler):
    """Learns from the first rows that it is given, and treats later ones alike. Rows and weights stay as they are.

    A filter declares its options, and writes `learn`, `make_header` and `transform`; and if it learns anything from
    the rows, `get_state` and `set_state`.
    """

    input_header: Header = learnt()
    output_header: Header = learnt()

    def learn(self, data: Instances) -> None:
        """Learn from rows whose header is already `self.input_header`."""

    def make_header(self) -> Header:
        """The header of the output, from `input_header` and what was learnt."""
        raise NotImplementedError

    def transform(self, values: Floats) -> Floats:
        """Valid values under the input header, as C-ordered values under the output header."""
        raise NotImplementedError

    def get_state(self) -> dict[str, Any]:
        return {}

    def set_state(self, state: State) -> None:
        """Take what `get_state` gave, trusting none of it. `self.input_header` is already set."""

    def fit(self, data: object) -> Self:
        """Learn afresh from Instances or a DataFrame. Returns the filter."""
        table, trained = as_instances(data), self.fresh_copy()
        trained.input_header = table.header
        trained.learn(table)
        trained._name_output()
        vars(self).update(vars(trained))
        return self

    def restore(self, header: Header, state: State) -> Self:
        """Become the filter that was saved with this input header and state."""
        self.input_header = header
        self.set_state(state)
        self._name_output()
        return self

    def apply(self, data: object) -> Instances:
        """Filter the rows, learning from them if they are the first: Weka's `Filter.useFilter`."""
        if "output_header" not in vars(self):
            data = as_instances(data)
            self.fit(data)
        table = match(data, self.input_header)
        filtered = Instances.trusted(self.output_header, self.transform(table.values), table.weights, table.source)
        if table is data or not self.output_header.strings:
            return filtered
        return _with_strings_of(match(data, self.input_header, keep_strings=True), filtered)

    def with_labels(self, labels: Mapping[int, Iterable[str]]) -> Header:
        """The input header, with the attributes at these indices made nominal."""
        attributes = list(self.input_header.attributes)
        for index, values in labels.items():
            attributes[index] = Attribute(attributes[index].name, "nominal", values, weight=attributes[index].weight)
        return Header(attributes, self.input_header.class_index)

    def _name_output(self) -> None:
        from j48py.filters.registry import FILTERS

        name = f"{self.input_header.relation_name}-{FILTERS.full_name(type(self))}{''.join(self.get_options())}"
        self.output_header = copy.copy(self.make_header())  # only the name changes, so nothing needs checking again
        object.__setattr__(self.output_header, "relation_name", name)


def _with_strings_of(given: Instances, filtered: Instances) -> Instances:
    """String columns pass through whole, also where the first rows lacked a string."""
    attributes, values = list(filtered.attributes), filtered.values.copy()
    for index, attribute in enumerate(attributes):
        if attribute.type == "string":
            source = given.header.index_of(attribute.name)
            attributes[index], values[:, index] = given.attributes[source], given.values[:, source]
    header = Header(attributes, filtered.class_index, filtered.relation_name)
    return Instances.trusted(header, values, filtered.weights, filtered.source)
