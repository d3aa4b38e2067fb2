"""PART: a decision list, each rule of which is the best leaf of a partial C4.5 tree."""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from j48py.core.collector import collector_paused
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data import folds
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.predict.rules import predict_by_rules
from j48py.kernels.rows.raising import Estimator
from j48py.models.trees.c45_options import C45Scheme
from j48py.trees.c45.partial import PartialTree
from j48py.trees.c45.rule import Rule, uncovered
from j48py.trees.c45.training_set import as_rows, growing_and_pruning_rows


@with_options
class PART(C45Scheme):
    """A decision list: the first rule that covers a row predicts it."""

    rules: list[Rule] = learnt()
    _tables: tuple[Floats, NDArray[np.int32], Floats] = learnt()

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if self.reduced_error_pruning:
            random = Random(self.seed)
            fold = folds.cut_fold(folds.dealt(data, self.num_folds, random), self.num_folds, self.num_folds - 1, random)
            rows, held_out = growing_and_pruning_rows(data, fold.train, fold.test)
        else:
            rows, held_out = as_rows(data), None
        tree = PartialTree(
            self.make_selection(), confidence_factor=self.confidence_factor, prune_tree=not self.unpruned
        )
        estimator = Estimator(tree.estimate)
        rules, tables = [], []
        with collector_paused:
            while rows.size:
                rules.append(tree.build_rule(rows, held_out, estimator))
                tables.append(rules[-1].table())
                rows = uncovered(rows, tables[-1], data.values)
                held_out = None if held_out is None else uncovered(held_out, tables[-1], data.values)
        self._adopt(rules, tables)

    def _adopt(self, rules: list[Rule], tables: list[Floats]) -> None:
        self.rules = rules
        self._tables = (
            np.concatenate([np.empty((0, 5)), *tables]),
            np.array([0, *accumulate(len(rule.tests) for rule in rules)], np.int32),
            np.array([rule.leaf.distribution.probabilities for rule in rules]).reshape(-1, self.header.num_classes),
        )

    def distributions(self, values: Floats) -> Floats:
        return predict_by_rules(*self._tables, values)

    def describe(self) -> str:
        rules = "".join(rule.text(self.header) + "\n" for rule in self.rules)
        return f"PART decision list\n------------------\n\n{rules}Number of Rules  : \t{len(self.rules)}\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": len(self.rules)}

    def get_state(self) -> dict[str, Any]:
        return {"rules": [rule.get_state() for rule in self.rules]}

    def set_state(self, state: State) -> None:
        rules = [Rule.from_state(each, self.header) for each in state["rules"].items()]
        self._adopt(rules, [rule.table() for rule in rules])
