"""Weka's two NominalToBinary filters, which turn labels into columns of 0 and 1."""

from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from typing import Any, ClassVar

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.threads import thread_map
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter, named_copies
from j48py.filters.ranges import INVERT_HELP, RANGE, RANGE_HELP, selected
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.filters.columns import fill_indicators, label_totals

# With a numeric class a column is named by up to all the labels, so the names grow as the square of their number.
MAX_RANKED_LABELS = 5000
CELLS_IN_A_JOB = 1 << 20
NUMERIC_COLUMN, NOMINAL_COLUMN = Attribute(""), Attribute("", "nominal", ("f", "t"))


@with_options
class Indicating(Filter):
    """What both have in common: a column for each label, but one for two labels."""

    binary_attributes_nominal: bool = option(False, "-N", "Make the new attributes nominal, {f, t}.")
    transform_all_values: bool = option(False, "-A", "Give each of two labels its own column.")

    # The labels of each attribute to convert, by its index, in the order of their columns.
    rankings: dict[int, list[int]] = learnt()
    _plan: NDArray[np.int32] = learnt()  # these two are the kernel's
    _runs: NDArray[np.int32] = learnt()

    def _columns(self, attribute: Attribute, ranking: list[int]) -> tuple[list[str], list[tuple[int, int]]]:
        """The new columns' names; and for each label of the ranking, the first and the end of those that are 1."""
        names = [f"{attribute.name}={attribute.values[label]}" for label in ranking]
        if len(names) > 2 or self.transform_all_values:
            return names, list(pairwise(range(len(names) + 1)))
        return names[1:] or [attribute.name], [(0, place) for place in range(len(names))]

    def _stays(self, attribute: Attribute) -> bool:
        """Whether a nominal attribute is already what was asked for."""
        return self.binary_attributes_nominal and not self.transform_all_values and attribute.num_values <= 2

    def _weight(self, attribute: Attribute, num_columns: int) -> float:
        return attribute.weight

    def make_header(self) -> Header:
        header = self.input_header
        if not self.rankings:
            return header
        model = NOMINAL_COLUMN if self.binary_attributes_nominal else NUMERIC_COLUMN
        attributes: list[Attribute] = []
        plan: list[tuple[int, int, int]] = []
        runs: list[int] = []
        for index, attribute in enumerate(header.attributes):
            start = len(attributes)
            if index not in self.rankings or self._stays(attribute):
                attributes.append(attribute)
                plan.append((start, 1, -1))
                continue
            ranking = self.rankings[index]
            if not attribute.is_nominal or sorted(ranking) != list(range(attribute.num_values)):
                raise DataError(f"A ranking of {attribute.name!r} must have the index of each of its labels once.")
            names, ones = self._columns(attribute, ranking)
            weight = self._weight(attribute, len(names))
            attributes += named_copies(attrs.evolve(model, weight=weight) if weight != 1 else model, names)
            plan.append((start, len(names), len(runs) // 2))
            runs += chain.from_iterable(map(ones.__getitem__, sorted(range(len(ranking)), key=ranking.__getitem__)))
        self._plan, self._runs = np.array(plan, np.int32), np.array(runs, np.int32).reshape(-1, 2)
        return Header(attributes, plan[header.class_index][0] if header.class_index >= 0 else -1)

    def transform(self, values: Floats) -> Floats:
        if not self.rankings:
            return values
        width = int(self._plan[-1, 0] + self._plan[-1, 1])
        self.check_size(len(values), width, "Remove the attributes with most labels, or merge labels.")
        result, step = np.zeros((len(values), width)), CELLS_IN_A_JOB // max(width, 1) + 1

        def fill(first: int) -> None:
            fill_indicators(values[first : first + step], self._plan, self._runs, result[first : first + step])

        thread_map(fill, range(0, len(values), step), worthwhile=len(values) > step)
        return result

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        if not self.rankings:
            return outputs
        sources: list[int] = (self._plan[:, 0].searchsorted(outputs, "right") - 1).tolist()
        return sources


@with_options
class NominalToBinary(Indicating):
    """Supervised: with a numeric class the labels are ranked by their mean class, and each column tells the higher
    labels from the lower. With a nominal class each label gets a column, but two labels share one.
    """

    spread_attribute_weight: bool = option(
        False, "-spread-attribute-weight", "Divide an attribute's weight among its columns."
    )

    def learns_from_rows(self, header: Header) -> bool:
        return header.class_index < 0 or header.class_attribute.is_numeric

    def learn(self, data: Instances) -> None:
        self.rankings = {index: self.rank_labels(data, index) for index in self._convertible()}

    def rank_labels(self, data: Instances, index: int) -> list[int]:
        index = data.header.index_of(index)
        count = data.attributes[index].num_values
        if not (count and data.class_attribute.is_numeric):
            return list(range(count))
        totals = label_totals(data.values, index, count, data.weights, data.class_index)
        weights, sums = (each.tolist() for each in totals)
        all_weight = all_sum = 0.0
        for weight, total in zip(weights, sums, strict=True):
            all_weight, all_sum = all_weight + weight, all_sum + total
        overall = all_sum / all_weight if all_weight else 0.0
        means = [total / weight if weight > EPSILON else overall for weight, total in zip(weights, sums, strict=True)]
        if len(set(means)) == count and overall == overall:  # without ties any sort gives Weka's order
            return sorted(range(count), key=means.__getitem__)
        ranking: list[int] = sorted_order(np.array(means)).tolist()
        return ranking

    def _convertible(self) -> list[int]:
        header = self.input_header
        nominal = [index for index in header.labelled_indices if header.attributes[index].is_nominal]
        nominal = [index for index in nominal if index != header.class_index]
        if header.class_attribute.is_numeric:
            for attribute in (header.attributes[index] for index in nominal):
                if attribute.num_values > MAX_RANKED_LABELS:
                    raise DataError(
                        f"{attribute.name!r} has {attribute.num_values} labels, and {MAX_RANKED_LABELS} is the most "
                        "that can be made binary for a numeric class. Remove it, or merge its labels."
                    )
        return nominal

    def _columns(self, attribute: Attribute, ranking: list[int]) -> tuple[list[str], list[tuple[int, int]]]:
        if not self.input_header.class_attribute.is_numeric:
            return super()._columns(attribute, ranking)
        labels = [attribute.values[label] for label in ranking]
        names = [f"{attribute.name}={','.join(labels[first:])}" for first in range(1, len(labels))]
        return names, [(0, place) for place in range(len(labels))]

    def _stays(self, attribute: Attribute) -> bool:
        return super()._stays(attribute) and not self.input_header.class_attribute.is_numeric

    def _weight(self, attribute: Attribute, num_columns: int) -> float:
        return attribute.weight / (num_columns if self.spread_attribute_weight and num_columns else 1)

    def get_state(self) -> dict[str, Any]:
        return {"rankings": list(self.rankings.values())}

    def set_state(self, state: State) -> None:
        indices = self._convertible()
        self.rankings = {}
        for index, saved in zip(indices, state["rankings"].items(len(indices)), strict=True):
            count = self.input_header.attributes[index].num_values
            self.rankings[index] = [each.index(count) for each in saved.items(count)]
            if len(set(self.rankings[index])) < count:
                saved.refuse("a list of each label once")


@with_options
class UnsupervisedNominalToBinary(PartlyPorted, Indicating):
    """Gives each label of the chosen nominal attributes a column, but two labels share one. The class is left alone."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-spread-attribute-weight": ("attribute weights", "to leave it out")
    }

    attribute_indices: str = option("first-last", "-R", RANGE_HELP, RANGE)
    invert_selection: bool = option(False, "-V", INVERT_HELP)

    def learns_from_rows(self, header: Header) -> bool:
        return False

    def learn(self, data: Instances) -> None:
        self._choose()

    def set_state(self, state: State) -> None:
        self._choose()

    def _choose(self) -> None:
        header = self.input_header
        self.rankings = {
            index: list(range(header.attributes[index].num_values))
            for index in selected(self.attribute_indices, self.invert_selection, header)
            if header.attributes[index].is_nominal and index != header.class_index
        }
