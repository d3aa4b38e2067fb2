"""The steps in which an M5 tree fits and smooths its models."""

from collections.abc import Sequence
from typing import Any

import attrs

from j48py.core.overrides import is_stock
from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.trees.m5.node import SMOOTHING_CONSTANT, RuleNode
from j48py.views.tracing.steps import Step
from j48py.views.wording import equation, figure, number, plain

WHY_DROPPED = {
    "constant": "it is constant here",
    "collinear": "it is collinear, with a strength of {}",
    "weak": "Akaike's score without it falls to {}",
}


@attrs.frozen(kw_only=True)
class Fit(Step):
    """An inner node gets its own model. `dropped` has (attribute, reason, figure), as an Elimination does."""

    phase = "fit"

    header: Header = attrs.field(repr=False)
    offered: tuple[str, ...]
    dropped: tuple[tuple[str, str, float], ...]
    model: LinearModel
    rmse: float

    def lines(self, decimals: int) -> list[str]:
        reasons = [(name, WHY_DROPPED.get(why, why).format(figure(x, decimals))) for name, why, x in self.dropped]
        return [
            f"Offered: {plain('; '.join(self.offered)) or 'nothing, as this is a regression tree'}",
            *(f"Dropped {plain(name)}: {reason}." for name, reason in reasons),
            f"Model: {' '.join(equation(self.model, self.header, decimals))}",
            f"Root mean squared error {figure(self.rmse, decimals)}",
        ]


@attrs.frozen(kw_only=True)
class Smoothing(Step):
    """`after` is the sum of the models of the leaf and the nodes above it, each times its share."""

    phase = "smooth"

    header: Header = attrs.field(repr=False)
    before: LinearModel
    after: LinearModel
    shares: dict[int, float]  # by node

    def lines(self, decimals: int) -> list[str]:
        parts = (f"{number(share, decimals)} of node {node}" for node, share in self.shares.items())
        return [
            f"Before: {' '.join(equation(self.before, self.header, decimals))}",
            f"Blend: {', '.join(parts) or 'by a rule of its own'}",
            f"After: {' '.join(equation(self.after, self.header, decimals))}",
        ]


def fit_facts(node: RuleNode) -> dict[str, Any]:
    names = [attribute.name for attribute in node.header.attributes]
    dropped = node.eliminations() if is_stock(node, "fit_model") else []
    return {
        "header": node.header,
        "offered": () if node.context.regression_tree else tuple(names[index] for index in node.attributes),
        "dropped": tuple((names[index], why, figure) for index, why, figure in dropped),
        "model": node.model,
        "rmse": node.root_mean_squared_error,
    }


def smoothing_shares(leaf: RuleNode, ancestors: Sequence[RuleNode]) -> list[tuple[RuleNode, float]]:
    """The part that each model on the way up has in the leaf's smoothed one."""
    if not is_stock(leaf, "smooth_leaf", "blend"):
        return []
    shares = [(leaf, 1.0)]
    for parent in ancestors:
        part = SMOOTHING_CONSTANT / (shares[-1][0].num_instances + SMOOTHING_CONSTANT)
        shares = [*((node, share * (1 - part)) for node, share in shares), (parent, part)]
    return shares
