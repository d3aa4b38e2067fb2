"""M5Rules: a decision list, each rule of which is the largest leaf of an M5 tree."""

from collections.abc import Collection
from typing import Any, ClassVar

import numpy as np

from j48py.core.collector import collector_paused
from j48py.core.options import learnt, with_options
from j48py.core.overrides import has_foreign_methods
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.linear.model import LinearModel
from j48py.models.m5_base import M5Base
from j48py.models.made_of_parts import MadeOfParts
from j48py.models.saving.m5 import m5_rules_state, read_m5_rules
from j48py.trees.decision_list import by_first_rule, classes_in_rules
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.rule import Rule
from j48py.trees.memory import Memory


@with_options
class M5Rules(M5Base, MadeOfParts):
    """A list of rules with a linear model each: the first rule that covers a row predicts it."""

    rule_class: ClassVar[type[Rule]] = Rule

    rules: list[Rule] = learnt()
    _memory: Memory[Any] = learnt()

    def learn(self, data: Instances) -> None:
        training_set, self.rules, self._memory = self.training_set(data, for_many_trees=True), [], Memory()
        with collector_paused:
            while len(training_set.order):
                self.rules.append(self.rule_class.build(self.make_tree(), training_set))

    def predict_filtered(self, values: Floats) -> Floats:
        def own_numbers() -> Floats:
            return np.arange(len(self.rules), dtype=np.float64)[:, None]

        numbers = by_first_rule(self.rules, own_numbers, self.filtered_header, values, self._memory)[:, 0].astype(
            np.intp
        )
        predictions = np.empty((len(values), 1))
        for number in np.bincount(numbers).nonzero()[0].tolist():
            covered = (numbers == number).nonzero()[0]
            predictions[covered] = self.rules[number].leaf.leaf_distributions(values.take(covered, axis=0), None)
        return predictions

    def used_filtered(self) -> Collection[int]:
        if any(rule.table() is None or has_foreign_methods(rule.leaf) for rule in self.rules):
            return self.filtered_header.predictors
        tested = {split.att_index for rule in self.rules for split, _ in rule.tests}
        return tested.union(*(LinearModel.of(rule.leaf.prediction()).attributes for rule in self.rules))

    def leaves(self) -> list[RuleNode]:
        return [rule.leaf for rule in self.rules]

    def _deciding_classes(self) -> set[type]:
        return classes_in_rules(self.rules)

    def describe(self) -> str:
        smoothing = "" if self.use_unsmoothed else "\n(using smoothed linear models) "
        rules = "".join(f"Rule: {i}\n{rule.text(self.num_decimal_places)}\n" for i, rule in enumerate(self.rules, 1))
        return f"{self.heading()} rules {smoothing}:\nNumber of Rules : {len(self.rules)}\n\n{rules}"

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"rules": m5_rules_state(self.rules)}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.rules, self._memory = read_m5_rules(state["rules"], self.filtered_header, self), Memory()
