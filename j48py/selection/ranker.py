"""Ranker: the attributes in the order of their own merits."""

from typing import ClassVar

import numpy as np

from j48py.core.options import learnt, with_options
from j48py.data.instances import Instances
from j48py.kernels.base.sort import sorted_order
from j48py.selection.evaluator import ASEvaluation, AttributeEvaluator
from j48py.selection.search import Ranked, RankedOutputSearch, comparable, listed_attributes, start_option, start_text


@with_options
class Ranker(RankedOutputSearch):
    """Judges each attribute alone, and lists the best first."""

    flag_order: ClassVar[str] = "-P -T -N"
    needs: ClassVar[type[ASEvaluation]] = AttributeEvaluator

    start_set: str = start_option("The attributes to leave out, by position from 1, as in 1,3,5-7.")

    ignored_line: str = learnt()

    @property
    def ranks(self) -> bool:
        return True

    def search(self, evaluator: ASEvaluation, data: Instances) -> list[int]:
        judge, ignored = self.suitable(evaluator, AttributeEvaluator), listed_attributes(self.start_set, data.header)
        attributes = sorted(set(data.header.predictors).difference(ignored))
        merits = comparable(map(judge.evaluate_attribute, attributes))
        best_first = sorted_order(np.array(merits))[::-1].tolist()  # Weka's sort settles the ties
        self.ranking = [Ranked(attributes[place], merits[place]) for place in best_first]
        self.ignored_line = f"\tIgnored attributes: {start_text(self.start_set, data.header)}\n" if ignored else ""
        return [each.attribute for each in self.ranking]

    def describe(self) -> str:
        return f"\tAttribute ranking.\n{vars(self).get('ignored_line', '')}{self.threshold_line()}"
