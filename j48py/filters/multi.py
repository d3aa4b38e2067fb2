"""MultiFilter: several filters, one after another."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, J48pyError
from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import first_override
from j48py.core.quoting import join_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter, as_strings, with_strings_of
from j48py.filters.registry import FILTERS


@with_options
class MultiFilter(Filter):
    """Each filter learns from the output of the one before. Those given are templates, and are never trained."""

    randomizable: ClassVar[bool] = True
    treats_training_rows_apart: ClassVar[bool] = True

    filters: tuple[Filter, ...] = option((), "-F", "A filter, with its options.", FILTERS.kind, role="repeated")
    seed: int = option(1, "-S", "The seed of every filter that draws rows, in place of its own.", integer())

    fitted_filters: list[Filter] = learnt()
    _training_output: Instances = learnt()  # until it has been put out

    def learn(self, data: Instances) -> None:
        self._learn_members(data)
        later = [member.outer_headers[0] for member in self.fitted_filters[1:]]
        strings = {header.attributes[index].name for header in later for index in header.string_indices}
        if texts := {each.name for each in self.input_header.attributes if each.is_nominal and each.name in strings}:
            with suppress(DataError):  # from an earlier filter that needs them as labels
                self._learn_as_strings(data, texts)

    def _learn_as_strings(self, data: Instances, texts: set[str]) -> None:
        """Labels that a later filter reads as strings are strings from the start, unless that changes the output.

        Otherwise a new text would be lost on the way in, and a model file would hold all the old ones.
        """
        twin = self.fresh_copy()
        twin._learn_members(as_strings(data, texts))
        ours, theirs = self._training_output, twin._training_output
        if ours.attributes == theirs.attributes and np.array_equal(ours.values, theirs.values, equal_nan=True):
            self.fitted_filters, self.input_header = twin.fitted_filters, twin.input_header

    def _learn_members(self, data: Instances) -> None:
        self.fitted_filters = self._new_members()
        for member in self.fitted_filters:
            if not member.takes_weights and len(data) and data.weights.min() < data.weights.max():
                raise DataError(
                    f"{type(member).__name__} takes no weights, and those that reach it in this MultiFilter differ. "
                    "Give it a FilteredClassifier of its own, which draws rows by their weights.",
                    data.source,
                )
            data = member.train(data)
        self._training_output = data
        self._take_first_header()

    def _new_members(self) -> list[Filter]:
        return [each.fresh_copy(seed=self.seed) if each.randomizable else each.fresh_copy() for each in self.filters]

    def _take_first_header(self) -> None:
        """The first filter may read some labels as strings."""
        if self.fitted_filters:
            self.input_header = self.fitted_filters[0].outer_headers[0]

    def make_header(self) -> Header:
        return self.fitted_filters[-1].outer_headers[1] if self.fitted_filters else self.input_header

    def name_of_output(self) -> str:
        own = super().name_of_output().removeprefix(self.input_header.relation_name)
        return self.make_header().relation_name + own

    def options_in_use(self) -> list[str]:
        members = [
            f"{FILTERS.full_name(type(each))} {join_options(each.options_in_use())}" for each in self.fitted_filters
        ]
        return [*(token for each in members for token in ("-F", each)), "-S", str(self.seed)]

    @property
    def makes_sparse_rows(self) -> bool:
        return any(each.makes_sparse_rows for each in self.fitted_filters)

    def filter_training_rows(self, data: Instances) -> Instances:
        if name := first_override(self, "make_header", "transform", "keeps", "filter_rows"):
            raise J48pyError(
                f"{type(self).__name__} overrides {name}, but the training rows go through its filters alone. "
                "Make the change a filter of its own, and add that to the list."
            )
        output: Instances = vars(self).pop("_training_output")
        return Instances.trusted(self.output_header, output.values, output.weights, output.source, output.sparse)

    def keeps(self, values: Floats) -> NDArray[np.bool_] | None:
        dropping = [place for place, each in enumerate(self.fitted_filters) if each.may_drop_rows]
        if not dropping:
            return None
        kept = np.ones(len(values), bool)
        for member in self.fitted_filters[: dropping[-1] + 1]:
            values, passed = member.pass_on(values)
            if passed is not None:
                kept[np.flatnonzero(kept)[~passed]] = False
        return kept

    def transform(self, values: Floats) -> Floats:
        for member in self.fitted_filters:
            values = member.pass_on(values).values
        return values

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        for member in reversed(self.fitted_filters):
            outputs = member.used_inputs(outputs)
        return outputs

    def with_strings(self, header: Header) -> Self:
        twin, members = super().with_strings(header), []
        for member in self.fitted_filters:
            members.append(member.with_strings(header))
            header = members[-1].outer_headers[1]
        twin.fitted_filters, twin.output_header = members, with_strings_of(self.output_header, header)
        twin.outer_headers = twin.outer_headers[0], with_strings_of(self.outer_headers[1], header)
        return twin

    def get_state(self) -> dict[str, Any]:
        return {"filters": [each.get_state() for each in self.fitted_filters]}

    def needed_state(self, outputs: list[int]) -> dict[str, Any]:
        states = []
        for member in reversed(self.fitted_filters):
            states.append(member.needed_state(outputs))
            outputs = member.used_inputs(outputs)
        return {"filters": states[::-1]}

    def set_state(self, state: State) -> None:
        self.fitted_filters, header = self._new_members(), self.input_header
        for member, saved in zip(self.fitted_filters, state["filters"].items(len(self.filters)), strict=True):
            header = member.restore(header, saved).output_header
        self._take_first_header()
