"""InfoGainAttributeEval and GainRatioAttributeEval: what one attribute tells about the class."""

from collections.abc import Mapping
from typing import ClassVar

from j48py.core.options import learnt, option, with_options
from j48py.data.instances import Floats, Instances
from j48py.selection.entropies import ContingencyTables, TableSums
from j48py.selection.evaluator import AttributeEvaluator


@with_options
class EntropyEvaluator(AttributeEvaluator):
    """Judges the table of an attribute's labels, or bins, by the classes."""

    takes_numeric_class = takes_weights = False
    title: ClassVar[str]

    missing_merge: bool = option(True, "-M", "Share missing values out among the labels.")

    merits: list[float] = learnt()

    def merits_of(self, tables: TableSums) -> Floats:
        raise NotImplementedError

    def learn(self, data: Instances) -> None:
        tables = ContingencyTables(data.without_missing_class(), missing_separate=not self.missing_merge)
        self.merits = self.merits_of(tables.with_class()).tolist()

    def evaluate_attribute(self, attribute: int) -> float:
        return self.merits[self.predictors_among([attribute])[0]]

    def describe(self) -> str:
        return f"\t{self.title}\n" + "\tMissing values treated as separate\n" * (not self.missing_merge)


class InfoGainAttributeEval(EntropyEvaluator):
    """The bits that an attribute tells about the class."""

    title = "Information Gain Ranking Filter"
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-B": ("numbers as zero or not", "bins by entropy, without -B"),
    }

    def merits_of(self, tables: TableSums) -> Floats:
        return tables.information_gain()


class GainRatioAttributeEval(EntropyEvaluator):
    """The information gain over the attribute's own entropy, so that many labels are no advantage."""

    title = "Gain Ratio feature evaluator"

    def merits_of(self, tables: TableSums) -> Floats:
        return tables.gain_ratio()
