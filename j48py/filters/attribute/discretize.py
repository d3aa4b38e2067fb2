"""Weka's two Discretize filters, which turn numbers and dates into bins."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from j48py.core.errors import DataError
from j48py.core.kinds import integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import Bins
from j48py.filters.base import Filter
from j48py.filters.ranges import INVERT_HELP, RANGE, RANGE_HELP, selected
from j48py.kernels.filters.columns import finite_ranges

MAX_BINS = 10_000_000  # over all attributes
_BOTH_LACK = {
    "-D": ("binary attributes", "one nominal attribute for each, without -D"),
    "-spread-attribute-weight": ("attribute weights", "to leave it out"),
}


@with_options
class Binning(PartlyPorted, Filter):
    """What both have in common. The class is left alone."""

    flag_order: ClassVar[str] = "-Y -E -V -B -M -R -precision"

    use_bin_numbers: bool = option(False, "-Y", "Label the bins B1of3, B2of3, ... and not by their ends.")
    invert_selection: bool = option(False, "-V", INVERT_HELP)
    attribute_indices: str = option("first-last", "-R", RANGE_HELP, RANGE)
    bin_range_precision: int = option(6, "-precision", "Most decimals in a label.", integer(0, 340))

    learnt_bins: Bins = learnt()

    def get_cut_points(self, attribute: str | int) -> list[float]:
        """Empty if the attribute has one bin, or was not discretized."""
        return list(self.learnt_bins.cuts.get(self.input_header.index_of(attribute), ()))

    def _chosen(self) -> list[int]:
        header = self.input_header
        in_range = selected(self.attribute_indices, self.invert_selection, header)
        return [index for index in in_range if header.attributes[index].is_numeric and index != header.class_index]

    def make_header(self) -> Header:
        return self.with_labels({index: self._labels(index) for index in self.learnt_bins.cuts})

    def _labels(self, index: int) -> list[str]:
        count = len(self.learnt_bins.cuts[index]) + 1
        if self.use_bin_numbers and count > 1:
            return [f"'B{number}of{count}'" for number in range(1, count + 1)]
        labels = self.learnt_bins.labels(index, self.bin_range_precision)
        if len(set(labels)) < count:
            raise DataError(
                f"Two bins of {self.input_header.attributes[index].name!r} would have the same label. Give Discretize "
                "a greater -precision (bin_range_precision), or -Y (use_bin_numbers)."
            )
        return labels

    def transform(self, values: Floats) -> Floats:
        return self.learnt_bins.transform(values)

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs

    def get_state(self) -> dict[str, Any]:
        return {"cuts": self.learnt_bins.get_state()}

    def set_state(self, state: State) -> None:
        self.learnt_bins = Bins.from_state(state["cuts"], self._chosen())


@with_options
class Discretize(Binning):
    """Supervised: cuts where the class changes, for as long as Fayyad and Irani's MDL test allows."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = _BOTH_LACK | {
        "-K": ("Kononenko's test", "Fayyad and Irani's test, without -K"),
    }

    use_better_encoding: bool = option(False, "-E", "Charge a cut only for the places between different values.")

    def learn(self, data: Instances) -> None:
        target = data.class_attribute
        if not target.is_nominal or not target.values:
            raise DataError(
                f"the supervised Discretize needs a class with labels, and {target.name!r} has none. "
                "Use unsupervised.attribute.Discretize.",
                data.source,
            )
        labelled = data.without_missing_class()
        self.learnt_bins = Bins.by_entropy(labelled, self._chosen(), better_encoding=self.use_better_encoding)


@with_options
class UnsupervisedDiscretize(Binning):
    """Bins of equal width, between the least and the greatest finite value."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = _BOTH_LACK | {
        "-F": ("bins of equal frequency", "bins of equal width, without -F; or supervised.attribute.Discretize"),
        "-O": ("a search for the number of bins", "-B; or supervised.attribute.Discretize"),
        "-unset-class-temporarily": ("discretizing the class", "to filter with another class chosen"),
    }

    bins: int = option(10, "-B", "The number of bins.", integer(1, MAX_BINS))
    desired_weight_of_instances_per_interval: float = option(
        -1.0, "-M", "Accepted as in Weka; changes nothing for bins of equal width.", real()
    )

    def learn(self, data: Instances) -> None:
        chosen = self._chosen()
        if len(chosen) * self.bins > MAX_BINS:
            raise DataError(f"-B {self.bins} would make over {MAX_BINS:,} bins in all. Ask for fewer.", data.source)
        least, greatest = (each.tolist() for each in finite_ranges(data.values))
        self.learnt_bins = Bins({index: self._cuts(least[index], greatest[index]) for index in chosen})

    def _cuts(self, least: float, greatest: float) -> list[float]:
        width = (greatest - least) / self.bins
        if width == math.inf:
            return [2 * cut for cut in self._cuts(least / 2, greatest / 2)]
        return [least + width * step for step in range(1, self.bins)] if width > 0 else []
