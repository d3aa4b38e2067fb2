"""What every filter has in common."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, J48pyError
from j48py.core.options import OptionHandler, learnt, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.limits import HOW_TO_RAISE, max_bytes, table_bytes
from j48py.data.matching import as_instances, match


class Passed(NamedTuple):
    """The values of the later rows that came through a filter. `kept` marks which those were; None means all."""

    values: Floats
    kept: NDArray[np.bool_] | None = None


@with_options
class Filter(OptionHandler):
    """Learns from the first rows that it is given, and treats later ones alike.

    A filter declares its options, and writes `learn`, `make_header` and `transform`; and if it learns anything from
    the rows, `get_state` and `set_state`. Code that uses a filter gives the training rows to `apply` and later values
    to `pass_on`, which follow every override.
    """

    # FilteredClassifier and MultiFilter overwrite the `seed` of a filter that is randomizable.
    randomizable: ClassVar[bool] = False
    # Whether training rows come out otherwise than later ones: drawn, dropped, shuffled or weighted.
    changes_training_rows: ClassVar[bool] = False
    # FilteredClassifier gives a weighted sample to a filter that takes no weights.
    takes_weights: ClassVar[bool] = True

    input_header: Header = learnt()
    output_header: Header = learnt()
    _learnt_with: list[str] = learnt()  # the options at that time
    _awaited: Instances = learnt()  # what `fit` learnt from, until `apply` has put it out

    def learn(self, data: Instances) -> None:
        """Learn from rows whose header is already `self.input_header`."""

    def make_header(self) -> Header:
        """The header of the output, from `input_header` and what was learnt."""
        return self.input_header

    def transform(self, values: Floats) -> Floats:
        """Valid values under the input header, as C-ordered values under the output header, row for row."""
        raise NotImplementedError

    def keeps(self, values: Floats) -> NDArray[np.bool_] | None:
        """Which later rows come out at all; None for all of them."""
        return None

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        """The input attributes that `transform` reads for these output attributes, and `keeps` for any."""
        return range(len(self.input_header.attributes))

    def get_state(self) -> dict[str, Any]:
        return {}

    def set_state(self, state: State) -> None:
        """Take what `get_state` gave, trusting none of it. `self.input_header` is already set."""

    @property
    def is_trained(self) -> bool:
        """Changing an option makes a filter untrained again, so that it learns from the next rows."""
        return "_learnt_with" in vars(self) and self._learnt_with == self.get_options()

    def fit(self, data: object) -> Self:
        """Learn afresh from Instances or a DataFrame. Returns the filter."""
        table, trained = as_instances(data), self.fresh_copy()
        trained.check_options()
        trained.input_header = table.header
        trained.learn(table)
        trained._name_output()
        if self.changes_training_rows:
            trained._awaited = copy.copy(table)
        vars(self).update(vars(trained))
        return self

    def restore(self, header: Header, state: State) -> Self:
        """Become the filter that was saved with this input header and state."""
        self.input_header = header
        self.set_state(state)
        self._name_output()
        return self

    def apply(self, data: object) -> Instances:
        """Filter the rows, learning from them if they are the first."""
        if not self.is_trained:
            data = as_instances(data)
            self.fit(data)
        table = match(data, self.input_header)
        if "_awaited" in vars(self) and _same_rows(table, self._awaited):
            filtered = self.filter_training_rows(table)
            del self._awaited
            return filtered
        if table is not data and self.input_header.strings:
            table = match(data, self.input_header, keep_strings=True)
            return self.with_strings(table.header).filter_rows(table)
        return self.filter_rows(table)

    def filter_training_rows(self, data: Instances) -> Instances:
        """The output for the rows that were learnt from. Asked only if `changes_training_rows`."""
        return self.filter_rows(data)

    def filter_rows(self, data: Instances) -> Instances:
        """The output for rows under the input header."""
        if (kept := self.keeps(data.values)) is not None:
            data = data.take(np.flatnonzero(kept))
        return Instances.trusted(self.output_header, self._checked(data.values), data.weights, data.source, data.sparse)

    def pass_on(self, values: Floats) -> Passed:
        """What a scheme takes for the output of later rows, given as valid values under the input header."""
        if is_stock(self, "Filter.apply", "filter_rows"):
            kept = self.keeps(values)
            return Passed(self._checked(values if kept is None else values[kept]), kept)
        # One at a time, as in Weka: there is no other way to tell which row became what.
        vars(self).pop("_awaited", None)
        rows = [self.apply(Instances.trusted(self.input_header, row[None])).values for row in values]
        if any(len(each) > 1 for each in rows):
            raise J48pyError(f"{type(self).__name__} made several rows of one to be predicted. Give it one, or none.")
        kept = np.array([len(each) for each in rows], bool)
        return Passed(np.concatenate(rows or [self.apply(Instances.trusted(self.input_header, values)).values]), kept)

    def used_inputs(self, outputs: Iterable[int]) -> list[int]:
        """The indices, rising, of the input attributes that the output attributes at these indices are made from."""
        if is_stock(self, "Filter.apply", "filter_rows", "make_header", "transform", "keeps"):
            return sorted(set(self.made_from(list(outputs))))
        return list(range(len(self.input_header.attributes)))

    def with_strings(self, header: Header) -> Self:
        """A copy of the trained filter for rows whose string attributes have the values that they have in `header`."""
        twin = copy.copy(self)
        twin.input_header = _with_strings(self.input_header, header)
        twin.output_header = _with_strings(self.output_header, header)
        return twin

    # Weka's own idiom.

    def set_input_format(self, data: object) -> None:
        """Forget what was learnt, so that the next rows are the first."""
        as_instances(data)
        for name in self._learnt_names():
            vars(self).pop(name, None)

    @staticmethod
    def use_filter(data: object, filter: "Filter") -> Instances:
        if not isinstance(filter, Filter):
            raise J48pyError(f"use_filter takes the rows and then a filter, not {type(filter).__name__}.")
        return filter.apply(data)

    def get_output_format(self) -> Instances:
        """A table without rows, under the output header."""
        return Instances(self.output_header, [])

    # For subclasses.

    def with_labels(self, labels: Mapping[int, Iterable[str]]) -> Header:
        """The input header, with the attributes at these indices made nominal."""
        attributes = list(self.input_header.attributes)
        for index, values in labels.items():
            attributes[index] = Attribute(attributes[index].name, "nominal", values, weight=attributes[index].weight)
        return Header(attributes, self.input_header.class_index)

    def check_size(self, num_rows: int, num_columns: int, advice: str) -> None:
        """Refuse an output that is larger than a table may be."""
        if table_bytes(num_rows, num_columns) > max_bytes():
            raise DataError(
                f"{type(self).__name__} would give {num_rows:,} rows of {num_columns:,} columns, and the limit on a "
                f"table is {max_bytes() / 1e9:g} GB. {advice} {HOW_TO_RAISE}"
            )

    def name_in_relation(self) -> str:
        """What the filter adds to the name of the relation."""
        from j48py.filters.registry import FILTERS

        return f"-{FILTERS.full_name(type(self))}{''.join(self._learnt_with)}"

    def _name_output(self) -> None:
        self._learnt_with = self.get_options()
        self.output_header = copy.copy(self.make_header())  # only the name changes, so nothing needs checking again
        name = self.input_header.relation_name + self.name_in_relation()
        object.__setattr__(self.output_header, "relation_name", name)

    def _checked(self, values: Floats) -> Floats:
        """`transform`. Kernels trust a table, so what an override gives is checked."""
        if is_stock(self, "transform", "make_header"):
            return self.transform(values)
        table = Instances(self.output_header, self.transform(values))
        if len(table) != len(values):
            raise J48pyError(f"{type(self).__name__}.transform must give one row for each. To drop rows, write keeps.")
        return table.values


def _same_rows(given: Instances, known: Instances) -> bool:
    return given.values is known.values or np.array_equal(given.values, known.values, equal_nan=True)


def _with_strings(header: Header, source: Header) -> Header:
    if not header.strings:
        return header
    strings = {each.name: each for each in source.attributes if each.type == "string"}
    attributes = [strings.get(each.name, each) if each.type == "string" else each for each in header.attributes]
    return Header(attributes, header.class_index, header.relation_name)
