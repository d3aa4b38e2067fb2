"""OneR: the one attribute that tells the classes apart best."""

import math
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.kinds import integer
from j48py.core.numbers import java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.rivals.buckets import interval_counts, label_counts, num_correct
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.memory import check_memory
from j48py.models.rules.zero_r import ZeroR


class OneRule(NamedTuple):
    """A branch for each label or interval, and a last one for missing values. Each predicts its majority."""

    att_index: int
    boundaries: Floats | None  # None for a nominal attribute; a value on a boundary goes up
    counts: NDArray[np.int32]  # branches by classes

    @property
    def num_correct(self) -> int:
        return num_correct(self.counts)

    def branches(self, values: Floats) -> NDArray[np.intp]:
        column = values[:, self.att_index]
        known = column if self.boundaries is None else self.boundaries.searchsorted(column, "right")
        return np.where(np.isnan(column), len(self.counts) - 1, known).astype(np.intp)


@with_options
class OneR(Classifier):
    """Holte's 1R: rules on the one attribute that gets most training rows right."""

    min_bucket_size: int = option(6, "-B", "The least rows of its majority class in a numeric interval.", integer(0))

    # ZeroR stands in if there is no attribute to test.
    rule: OneRule | ZeroR = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, weights=False)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        best = max(self._candidates(data), key=lambda rule: (rule.num_correct, -rule.att_index), default=None)
        self.rule = best._replace(counts=best.counts.copy()) if best else ZeroR().train(data)

    def _candidates(self, data: Instances) -> Iterator[OneRule]:
        classes, num_classes = data.class_values.astype(np.int32), data.num_classes
        sizes = {index: count + 1 for index, count in self.header.label_counts.items() if count is not None}
        ends = [0, *accumulate(sizes.values())]
        check_memory(ends[-1] * num_classes // 2, "OneR's table of labels by classes", "Merge some of either.")
        counts = label_counts(data.values, np.array([*sizes], np.int64), np.array(ends, np.int64), classes, num_classes)
        for index, (start, end) in zip(sizes, pairwise(ends), strict=True):
            yield OneRule(index, None, counts[start:end])
        for index in self.header.label_counts.keys() - sizes:
            column = data.values[:, index].copy()
            if not (math.isnan(column[0]) and np.isnan(column).all()):
                yield OneRule(index, *interval_counts(column, self.min_bucket_size, classes, num_classes))

    def distributions(self, values: Floats) -> Floats:
        if isinstance(self.rule, ZeroR):
            best, branches = self.rule.answer[None].argmax(axis=1), np.zeros(len(values), np.intp)
        else:
            best, branches = self.rule.counts.argmax(axis=1), self.rule.branches(values)
        return np.take(1.0 * (best[:, None] == np.arange(self.header.num_classes)), branches, axis=0)

    def used_attributes(self) -> Collection[int]:
        return [] if isinstance(self.rule, ZeroR) else [self.rule.att_index]

    def describe(self) -> str:
        if isinstance(self.rule, ZeroR):
            return self.rule.describe_in_place_of("OneR")
        index, boundaries, counts = self.rule
        attribute, labels = self.header.attributes[index], self.header.class_attribute.values
        if boundaries is None:
            tests = list(attribute.values)
        else:
            tests = [f"< {java_double(each)}" for each in boundaries]
            tests.append(f">= {java_double(boundaries[-1])}" if tests else "not ?")
        if counts[-1].any():
            tests.append("?")
        lines = "".join(f"\t{test}\t-> {labels[best]}\n" for test, best in zip(tests, counts.argmax(1), strict=False))
        return f"{attribute.name}:\n{lines}({self.rule.num_correct}/{counts.sum()} instances correct)\n"

    def get_state(self) -> dict[str, Any]:
        if isinstance(self.rule, ZeroR):
            return {"zero_r": self.rule.get_state()}
        return {"attribute": self.rule.att_index, "boundaries": self.rule.boundaries, "counts": self.rule.counts}

    def set_state(self, state: State) -> None:
        if "zero_r" in state:
            self.rule = ZeroR().restore(self.header, state["zero_r"])
            return
        index, boundaries = state["attribute"].index(), None
        if index not in self.header.label_counts:
            state["attribute"].refuse("an attribute that can be tested")
        if (num_branches := self.header.label_counts[index]) is None:
            boundaries = np.array(state["boundaries"].numbers(finite=False))
            num_branches = len(boundaries) + 1
            if not all(low < high for low, high in pairwise([-np.inf, *boundaries])):
                state["boundaries"].refuse("a rising list")
        counts = [each.indices(2**31 - 1, self.header.num_classes) for each in state["counts"].items(num_branches + 1)]
        self.rule = OneRule(index, boundaries, np.array(counts, np.int32))
