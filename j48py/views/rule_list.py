"""A tree as one rule for each leaf, and the rule learners' lists in the same form."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import attrs

from j48py.core.display import Displayed
from j48py.core.lazy import require
from j48py.core.numbers import fixed
from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.models.base import Classifier
from j48py.models.rules.jrip import JRip
from j48py.models.rules.m5_rules import M5Rules
from j48py.models.rules.one_r import OneR, OneRule
from j48py.models.rules.part import PART
from j48py.trees.lmt.node import LMTNode
from j48py.trees.node import Node
from j48py.views.cards import answer_text, leaf_errors
from j48py.views.columns import Column, find_columns
from j48py.views.conditions import Condition, Conditions, leaf_conditions, narrowed
from j48py.views.faithful import require_own_tests
from j48py.views.subjects import TREES, as_tree, best_class, leaf_model, unwrapped
from j48py.views.wording import number, plain

if TYPE_CHECKING:
    import pandas as pd


class ListedRule(NamedTuple):
    """`support` is the training weight that it covers; `errors` the weight misclassified, or the RMSE of a number."""

    conditions: tuple[Condition, ...]
    prediction: str | float | LinearModel
    conclusion: str  # the prediction as text
    support: float
    errors: float

    @property
    def premise(self) -> str:
        return " AND ".join(map(str, self.conditions)) or "true"


@attrs.frozen(repr=False)
class Rules(Displayed):
    """If `ordered`, the first rule that fits a row counts. Otherwise exactly one fits a row with no missing value."""

    header: Header
    rules: list[ListedRule]
    ordered: bool = False

    def __iter__(self) -> Iterator[ListedRule]:
        return iter(self.rules)

    def __len__(self) -> int:
        return len(self.rules)

    def __getitem__(self, index: int) -> ListedRule:
        return self.rules[index]

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each rule, numbered from 1."""
        pandas = require("pandas", "pandas")
        answers = (each.conclusion if isinstance(each.prediction, LinearModel) else each.prediction for each in self)
        frame: pd.DataFrame = pandas.DataFrame(
            [(rule.premise, answer, rule.support, rule.errors) for rule, answer in zip(self, answers, strict=True)],
            pandas.RangeIndex(1, len(self) + 1, name="rule"),
            ["conditions", "prediction", "support", "errors" if self.header.class_attribute.is_nominal else "rmse"],
        )
        return frame

    def __repr__(self) -> str:
        target, lines = self.header.class_attribute, []
        for place, rule in enumerate(self.rules, 1):
            errors = f"errors {fixed(rule.errors, 2)}" if target.is_nominal else f"RMSE {number(rule.errors)}"
            otherwise = "ELSE " if self.ordered and place > 1 else ""
            premise = f"IF {rule.premise} THEN " if rule.conditions else ""
            lines.append(
                f"{place}. {otherwise}{premise}"
                f"{plain(target.name)} = {rule.conclusion}  (support {fixed(rule.support, 2)}, {errors})"
            )
        return "\n".join(lines)


def rules(model: object) -> Rules:
    """One rule for each leaf, from left to right, with one condition for each attribute on its path."""
    model = unwrapped(model)
    if isinstance(model, Classifier):
        require_own_tests(model, "rules")
    if isinstance(model, PART):
        return Rules(model.header, list(_part_rules(model)), ordered=True)
    if isinstance(model, M5Rules):
        return Rules(model.header, list(_m5_rules(model)), ordered=True)
    if isinstance(model, JRip):
        return Rules(model.header, list(_jrip_rules(model)), ordered=True)
    if isinstance(model, OneR):
        return Rules(model.header, list(_one_r_rules(model)))
    tree = as_tree(model, "rules", f"PART, M5Rules, JRip, OneR, {TREES}")
    return Rules(tree.header, [_leaf_rule(*path, tree.tie_margin) for path in leaf_conditions(tree)])


def _leaf_rule(conditions: Conditions, leaf: Node, parent: Node | None, tie_margin: float) -> ListedRule:
    if isinstance(leaf, LMTNode):  # no one class is its answer
        return ListedRule(tuple(conditions.values()), "logistic model", "logistic model", leaf.weight, leaf.error)
    answer, labels = leaf.prediction(parent), leaf.header.class_attribute.values
    conclusion = " ".join(answer_text(answer, leaf.header, tie_margin))
    if leaf_model(leaf) is not None:
        conclusion = f"naive Bayes, about {conclusion}"
    prediction: str | float | LinearModel
    if isinstance(answer, LinearModel):
        prediction = answer if any(answer.coefficients) else answer.intercept
    else:
        prediction = labels[best_class(answer, tie_margin)] if labels else answer[0]
    return ListedRule(
        tuple(conditions.values()), prediction, conclusion, leaf.weight, leaf_errors(leaf, answer, tie_margin)
    )


def _label_rule(conditions: Iterable[Condition], label: str, support: float, errors: float) -> ListedRule:
    return ListedRule(tuple(conditions), label, plain(label), support, errors)


def _part_rules(model: PART) -> Iterator[ListedRule]:
    for rule in model.rules:
        conditions: Conditions = {}
        for split, branch in rule.tests:
            conditions = narrowed(
                conditions, split, branch, split.shares[branch], Column(split.att_index), model.header
            )
        covered = rule.leaf.distribution
        label = model.header.class_attribute.values[covered.max_class]
        yield _label_rule(conditions.values(), label, covered.total, covered.num_incorrect)


def _m5_rules(model: M5Rules) -> Iterator[ListedRule]:
    columns = find_columns(model.header, model.filtered_header, model.filter_values)
    for rule in model.rules:
        conditions: Conditions = {}
        for split, branch in rule.tests:
            conditions = narrowed(conditions, split, branch, 0.0, columns[split.att_index], model.header)
        yield _leaf_rule(conditions, rule.leaf, None, model.tie_margin)


def _jrip_rules(model: JRip) -> Iterator[ListedRule]:
    for rule in model.rules:
        conditions: dict[int, Condition] = {}
        for index, low, high in rule.tests:
            attribute = model.header.attributes[index]
            if attribute.is_nominal:
                new = Condition(attribute, (attribute.value(low),))
            elif low == -math.inf:
                new = Condition(attribute, high=high, closed=True)
            else:
                new = Condition(attribute, low=low, closed=True)
            conditions[index] = conditions.get(index, new).merged(new)
        # What it predicts, which without the check of its error rate need not be the class that it was grown for.
        best = int(rule.probabilities.argmax())
        label, errors = model.header.class_attribute.values[best], rule.covered - float(rule.class_weights[best])
        yield _label_rule(conditions.values(), label, rule.covered, max(errors, 0.0))


def _one_r_rules(model: OneR) -> Iterator[ListedRule]:
    labels = model.header.class_attribute.values
    if not isinstance(model.rule, OneRule):
        label = labels[model.rule.answer.argmax()]
        yield _label_rule((), label, math.nan, math.nan)
        return
    index, boundaries, counts = model.rule
    attribute = model.header.attributes[index]
    if boundaries is None:
        conditions = [Condition(attribute, (label,)) for label in attribute.values]
    else:
        intervals = pairwise([None, *boundaries.tolist(), None])
        conditions = [Condition(attribute, None, low, high, strict=True) for low, high in intervals]
    if counts[-1].any():
        conditions.append(Condition(attribute, (), missing_share=1.0))
    for condition, line in zip(conditions, counts, strict=False):
        label = labels[line.argmax()]
        yield _label_rule([condition], label, float(line.sum()), float(line.sum() - line.max()))
