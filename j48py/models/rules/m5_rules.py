"""M5Rules: a decision list, each rule of which is the largest leaf of an M5 tree."""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from j48py.core.collector import collector_paused
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.rules import predict_by_rules
from j48py.linear.regression import predict_linear
from j48py.models.trees.m5_base import M5Base
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.rule import Rule


@with_options
class M5Rules(M5Base):
    """A list of rules with a linear model each: the first rule that covers a row predicts it."""

    rules: list[Rule] = learnt()
    _tables: tuple[Floats, NDArray[np.int32], Floats] = learnt()

    def learn(self, data: Instances) -> None:
        training_set, rules = self.training_set(data), []
        with collector_paused:
            while len(training_set.order):
                rules.append(Rule.build(self.make_tree(), training_set))
        self._adopt(rules)

    def _adopt(self, rules: list[Rule]) -> None:
        self.rules = rules
        self._tables = (
            np.array([test for rule in rules for test in rule.table()], np.float64).reshape(-1, 5),
            np.array([0, *accumulate(len(rule.tests) for rule in rules)], np.int32),
            np.arange(len(rules), dtype=np.float64)[:, None],  # each rule answers with its own number
        )

    def predict_filtered(self, values: Floats) -> Floats:
        numbers = predict_by_rules(*self._tables, values)[:, 0].astype(np.intp)
        predictions = np.empty((len(values), 1))
        for number in np.bincount(numbers).nonzero()[0].tolist():
            covered = (numbers == number).nonzero()[0]
            predictions[covered] = predict_linear(self.rules[number].leaf.prediction(), values.take(covered, axis=0))
        return predictions

    def leaves(self) -> list[RuleNode]:
        return [rule.leaf for rule in self.rules]

    def describe(self) -> str:
        smoothing = "" if self.use_unsmoothed else "\n(using smoothed linear models) "
        rules = "".join(f"Rule: {i}\n{rule.text(self.num_decimal_places)}\n" for i, rule in enumerate(self.rules, 1))
        return f"{self.heading()} rules {smoothing}:\nNumber of Rules : {len(self.rules)}\n\n{rules}"

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"rules": [rule.get_state() for rule in self.rules]}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        rules = [
            Rule.from_state(each, self.filtered_header, self.make_tree()) for each in state["rules"].items(least=1)
        ]
        if rules[-1].tests:
            state["rules"].refuse("a list whose last rule has no tests")
        self._adopt(rules)
