"""PART: a decision list, each rule of which is the best leaf of a partial C4.5 tree."""

from collections.abc import Collection
from typing import Any

import numpy as np

from j48py.core.collector import collector_paused
from j48py.core.errors import J48pyError
from j48py.core.options import learnt, with_options
from j48py.core.overrides import require_stock
from j48py.core.state import State
from j48py.data import folds
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.models.c45_scheme import C45Scheme
from j48py.models.made_of_parts import MadeOfParts
from j48py.models.saving.c45 import part_rules_state, read_part_rules
from j48py.trees.c45.partial import PartialTree
from j48py.trees.c45.rule import PartRule
from j48py.trees.c45.training_set import as_rows, growing_and_pruning_rows
from j48py.trees.c45.tree import c45_printer
from j48py.trees.decision_list import by_first_rule, classes_in_rules
from j48py.trees.distribution import Distribution
from j48py.trees.flattening import BY_ROW
from j48py.trees.memory import Memory
from j48py.trees.shortcuts import may_skip

MOST_RULES_PER_ROW = 100


@with_options
class PART(C45Scheme, MadeOfParts):
    """A decision list: the first rule that covers a row predicts it."""

    rules: list[PartRule] = learnt()
    _memory: Memory[Any] = learnt()

    def make_tree(self) -> PartialTree:
        """The root from which each rule's tree is grown."""
        return self._own_or(self.tree_class, PartialTree)(
            self.make_selection(), confidence_factor=self.confidence_factor, prune_tree=not self.unpruned
        )

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if self.reduced_error_pruning:
            random = Random(self.seed)
            fold = folds.cut_fold(folds.dealt(data, self.num_folds, random), self.num_folds, self.num_folds - 1, random)
            rows, held_out = growing_and_pruning_rows(data, fold.train, fold.test)
        else:
            rows, held_out = as_rows(data), None
        tree, self.rules, self._memory = self.make_tree(), [], Memory()
        with collector_paused:
            while size := rows.size:
                self.rules.append(rule := tree.build_rule(rows, held_out))
                rows, held_out = rule.uncovered(rows), None if held_out is None else rule.uncovered(held_out)
                if len(self.rules) > MOST_RULES_PER_ROW * len(data) and rows.size == size:
                    raise J48pyError(
                        "PART's rules have stopped covering rows. Let a test's which_subset be repeatable."
                    )

    def distributions(self, values: Floats) -> Floats:
        return by_first_rule(self.rules, self._answers, self.header, values, self._memory)

    def _answers(self) -> Floats:
        for cls in {Distribution, *(type(rule.leaf) for rule in self.rules)}:
            require_stock(cls, "a rule, which gives all rows one answer,", *BY_ROW)
        table = [rule.leaf.distribution.probabilities for rule in self.rules]
        return np.array(table, np.float64).reshape(-1, self.header.num_classes)

    def used_attributes(self) -> Collection[int]:
        if any(rule.table() is None for rule in self.rules):
            return self.header.predictors
        return {split.att_index for rule in self.rules for split, _ in rule.tests}

    def _deciding_classes(self) -> set[type]:
        return classes_in_rules(self.rules)

    def describe(self) -> str:
        header = self.header
        if all(may_skip(cls, "text") for cls in set(map(type, self.rules))):
            printer = c45_printer(header)._replace(leaf_text=lambda leaf: leaf.dump_label(0, header))
            writer = printer.writer(PartRule, lambda test, i: test.left_side(header) + test.right_side(i, header))
            rules = writer.rules(self.rules)
        else:
            rules = "".join(rule.text(header) + "\n" for rule in self.rules)
        return f"PART decision list\n------------------\n\n{rules}Number of Rules  : \t{len(self.rules)}\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": len(self.rules)}

    def get_state(self) -> dict[str, Any]:
        self.check_savable()
        return {"rules": part_rules_state(self.rules, self.header)}

    def set_state(self, state: State) -> None:
        self.rules, self._memory = read_part_rules(state["rules"], self.header, self.make_selection()), Memory()
