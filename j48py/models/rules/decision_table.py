"""DecisionTable: a look-up table on the attributes that a search picks."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import repeat
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.kinds import choice, integer, optional
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.sums import running_sum
from j48py.data import folds
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import Bins
from j48py.filters.attribute.discretize import Binning, Discretize, UnsupervisedDiscretize
from j48py.kernels.base.random import Random
from j48py.kernels.metrics.counts import class_counts, weighted_mean
from j48py.kernels.rivals.tabulator import Tabulator
from j48py.linear.regression import check_magnitudes
from j48py.models.base import Classifier
from j48py.models.memory import check_memory
from j48py.models.rules.zero_r import ZeroR
from j48py.selection.evaluator import Subset, SubsetEvaluator
from j48py.selection.registry import SEARCHES
from j48py.selection.search import ASSearch

FOLDS_HELP = "The folds that judge a set of attributes; 1 leaves one row out."
MEASURE_HELP = "What judges it: by default acc for labels, and rmse for numbers."
MEASURE = optional(choice("acc", "rmse", "mae"))


@with_options
class DecisionTable(PartlyPorted, Classifier):
    """Kohavi's decision table: rows that agree on the chosen attributes share a cell, which predicts them."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-I": ("a neighbour for rows in no cell", "to leave it out")}

    cross_val: int = option(1, "-X", FOLDS_HELP, integer(1))
    evaluation_measure: str | None = option(None, "-E", MEASURE_HELP, MEASURE)
    display_rules: bool = option(False, "-R", "Print the cells.")
    search: ASSearch = option("BestFirst", "-S", "BestFirst or GreedyStepwise, with its options.", SEARCHES.kind)

    binning: Binning = learnt()
    attributes: list[int] = learnt()
    # A line for each cell, the oldest first: its labels, counted from 1 with 0 for missing; and its answer.
    keys: NDArray[np.int32] = learnt()
    cell_answers: Floats = learnt()
    fallback: ZeroR = learnt()
    num_instances: int = learnt()
    search_text: str = learnt()
    _cell_of: dict[bytes, int] = learnt()
    _bins: Bins = learnt()  # of the chosen attributes alone
    _answers: Floats = learnt()  # the cells', and last the fallback's

    def check_options(self) -> None:
        self.search.check_evaluator(_TableEvaluator())

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        only_class = Instances.trusted(Header([data.class_attribute]), data.values[:, [data.class_index]])
        check_magnitudes(only_class, "DecisionTable")

    def learn(self, data: Instances) -> None:
        data, is_nominal = data.without_missing_class(), self.header.class_attribute.is_nominal
        if self.evaluation_measure == "acc" and not is_nominal:
            raise DataError("DecisionTable -E acc needs a nominal class. Use -E rmse or -E mae.", data.source)
        self.fallback, self.binning, self.num_instances = ZeroR().train(data), self._new_binning(), len(data)
        data = self.binning.apply(data)
        evaluator = _TableEvaluator(measure=self.evaluation_measure, num_folds=self.cross_val).build_evaluator(data)
        search = self.search.fresh_copy()
        self.attributes = evaluator.predictors_among(search.search(evaluator, data))
        self.search_text = str(search)
        rows, contents = evaluator.table(self.attributes)
        with np.errstate(invalid="ignore"):
            answers = contents / running_sum(contents, 1)[:, None] if is_nominal else contents[:, :1] / contents[:, 1:]
        self._adopt(
            _codes(data.values[rows][:, self.attributes]), np.where(np.isnan(answers), self.fallback.answer, answers)
        )

    def _new_binning(self) -> Binning:
        return (
            Discretize(use_better_encoding=True) if self.header.class_attribute.is_nominal else UnsupervisedDiscretize()
        )

    def _adopt(self, keys: NDArray[np.int32], answers: Floats) -> None:
        self.keys, self.cell_answers = keys, answers
        self._cell_of = {key: cell for cell, key in enumerate(_as_bytes(keys))}
        cuts = self.binning.learnt_bins.cuts
        self._bins = Bins({place: cuts[index] for place, index in enumerate(self.attributes) if index in cuts})
        self._answers = np.vstack([answers, self.fallback.answer])

    def distributions(self, values: Floats) -> Floats:
        keys = _as_bytes(_codes(self._bins.transform(values.take(self.attributes, axis=1))))
        cells = np.fromiter(map(self._cell_of.get, keys, repeat(-1)), np.intp, len(values))
        return self._answers.take(cells, axis=0)

    def used_attributes(self) -> Collection[int]:
        return self.attributes

    def describe(self) -> str:
        method = "leave one out" if self.cross_val == 1 else f"{self.cross_val} fold"
        positions = ",".join(str(index + 1) for index in [*self.attributes, self.header.class_index])
        return (
            f"Decision Table:\n\nNumber of training instances: {self.num_instances}\n"
            f"Number of Rules : {len(self.keys)}\nNon matches covered by Majority class.\n{self.search_text}"
            f"Evaluation (for feature selection): CV ({method}) \nFeature set: {positions}"
            + (self._cells_text() if self.display_rules else "")
        )

    def _cells_text(self) -> str:
        target = self.header.class_attribute
        shown = [self.binning.output_header.attributes[index] for index in self.attributes]
        width = 1 + max(len(text) for each in [*shown, target] for text in (each.name, *each.values))
        head = "".join(each.name.ljust(width) for each in shown) + f"{target.name}  "
        bar, lines = "=" * (len(head) + 10), []
        # The order of Java's hash table.
        hashes = np.where(self.keys, 5 * self.keys.astype(np.int64), 13) @ np.arange(len(shown)) + 13 * len(shown)
        for cell in (hashes % int(1.5 * self.num_instances)).argsort(kind="stable")[::-1]:
            labels = (each.values[code - 1] if code else "?" for each, code in zip(shown, self.keys[cell], strict=True))
            answer = self.cell_answers[cell]
            value = target.values[answer.argmax()] if target.is_nominal else java_double(answer[0])
            lines.append("".join(label.ljust(width) for label in labels) + f"{value}\n")
        return f"\n\nRules:\n{bar}\n{head}\n{bar}\n{''.join(lines)}{bar}\n\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": len(self.keys)}

    def get_state(self) -> dict[str, Any]:
        parts = {"binning": self.binning.get_state(), "fallback": self.fallback.get_state()}
        names = "attributes", "keys", "cell_answers", "num_instances", "search_text"
        return parts | {name: getattr(self, name) for name in names}

    def set_state(self, state: State) -> None:
        self.binning = self._new_binning().restore(self.header, state["binning"])
        self.fallback = ZeroR().restore(self.header, state["fallback"])
        self.num_instances, self.search_text = state["num_instances"].index(least=1), state["search_text"].text()
        self.attributes = state["attributes"].indices(len(self.header.attributes))
        if self.header.class_index in self.attributes:
            state["attributes"].refuse("a list without the class")
        limits = [self.binning.output_header.attributes[index].num_values for index in self.attributes]
        keys = np.array([each.indices(2**31 - 1, len(limits)) for each in state["keys"].items(least=1)], np.int32)
        if (keys > limits).any():
            state["keys"].refuse("a table of the attributes' labels")
        least = 0 if self.header.class_attribute.is_nominal else -math.inf
        self._adopt(keys, state["cell_answers"].matrix(len(keys), self.header.num_classes, least=least))


@with_options
class _TableEvaluator(SubsetEvaluator):
    """A subset's merit is how well its table predicts the rows that are left out of it."""

    measure: str | None = option(None, "-E", MEASURE_HELP, MEASURE)
    num_folds: int = option(1, "-X", FOLDS_HELP, integer(1))

    def learn(self, data: Instances) -> None:
        """From binned rows."""
        data, is_nominal = data.without_missing_class(), data.class_attribute.is_nominal
        if self.num_folds > 1:
            folds.check_folds(self.num_folds, len(data), data.source)
        check_memory(len(data) * data.num_classes, "A DecisionTable with a cell for each row", "Merge some classes.")
        self._data, self._random = data, Random(1)
        self._measure, self._total = self.measure or ("acc" if is_nominal else "rmse"), data.sum_of_weights
        self._order = np.arange(len(data), dtype=np.int64)
        if is_nominal:
            counts = class_counts(data.class_values, data.weights, data.num_classes)[0]
        else:
            counts = np.array([weighted_mean(data.class_values, data.weights), 1.0])
        codes = _codes(np.where(np.arange(data.num_attributes) == data.class_index, 0, data.values).T)
        self._tabulator = Tabulator(codes, data.class_values.copy(), data.weights, counts, is_nominal)

    def evaluate_subset(self, subset: Subset) -> float:
        return self._merit(self._cells(subset))

    def evaluate_neighbours(self, subset: Subset, changes: Sequence[int]) -> list[float]:
        self.predictors_among(changes)
        cells = self._cells(subset)
        return [
            self._merit(self._cells(subset - {index}) if index in subset else self._tabulator.divide(cells, index))
            for index in changes
        ]

    def table(self, attributes: Collection[int]) -> tuple[folds.Order, Floats]:
        """Each cell's first row and its contents, the oldest cell first."""
        cells = self._cells(attributes)
        self._tabulator.fill(cells, self._order)
        rows = self._order[np.sort(np.unique(cells[self._order], return_index=True)[1])]
        return rows, self._tabulator.contents()[cells[rows]]

    def _cells(self, attributes: Collection[int]) -> NDArray[np.int32]:
        cells = np.zeros(len(self._order), np.int32)
        for index in self.predictors_among(attributes):
            cells = self._tabulator.divide(cells, index)
        return cells

    def _merit(self, cells: NDArray[np.int32]) -> float:
        self._tabulator.fill(cells, self._order)
        if self.num_folds > 1:  # as in Weka, the rows stay in the folds' order
            self._random.shuffle(self._order)
            self._order = folds.stratified(self._data, self._order, self.num_folds)
        num_folds = self.num_folds if self.num_folds > 1 else len(cells)
        right, absolute, squared = self._tabulator.score(cells, self._order, num_folds, self._measure != "acc")
        if not self._total:
            return 0.0
        if self._measure == "acc":
            return 100 * right / self._total
        return -absolute / self._total if self._measure == "mae" else -math.sqrt(squared / self._total)


def _codes(labels: Floats) -> NDArray[np.int32]:
    return np.ascontiguousarray(np.fmax(labels + 1, 0), np.int32)


def _as_bytes(keys: NDArray[np.int32]) -> list[bytes]:
    """Each line as one value that a dict can look up."""
    return keys.view(f"V{4 * keys.shape[1]}").ravel().tolist() if keys.shape[1] else [b""] * len(keys)
