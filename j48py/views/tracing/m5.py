"""Watches an M5 tree grow, fit its models, prune and smooth."""

from typing import ClassVar, Self

import attrs

from j48py.data.header import Header
from j48py.linear.model import LinearModel
from j48py.trees.m5.node import PURE_ENOUGH, SMOOTHING_CONSTANT, RuleNode
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Score, ScoredGrowth, Step
from j48py.views.wording import equation, figure, number, plain, side_text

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
        return [
            f"Offered: {plain('; '.join(self.offered)) or 'nothing, as this is a regression tree'}",
            *(
                f"Dropped {plain(name)}: {WHY_DROPPED[why].format(figure(x, decimals))}."
                for name, why, x in self.dropped
            ),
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
            f"Blend: {', '.join(parts)}",
            f"After: {' '.join(equation(self.after, self.header, decimals))}",
        ]


class WatchedNode(RuleNode):
    __slots__ = ()

    recorder: ClassVar[Recorder]

    def grow(self) -> None:
        may_split, header = self.should_split(), self.header
        cuts = self.candidates() if may_split and self.recorder.wants(self) else []
        super().grow()
        if self.sons:
            reason = "it has the greatest reduction"
        elif may_split:
            reason = "no cut leaves over a fifth of the rows on each side"
        elif self.num_instances < self.context.min_num_instances:
            reason = "too few rows to split"
        else:
            reason = f"the class's deviation is under {PURE_ENOUGH:.0%} of that of all rows"
        if self.is_leaf:  # a picture shows its mean from now on
            self.attributes = ()
            RuleNode.fit_model(self)
        candidates = tuple(Score(cut.left_side(header), cut.gain, side_text(cut, 0, header)) for cut in cuts)
        self.recorder.grown(self, ScoredGrowth, measure="reduction", candidates=candidates, reason=reason)

    def fit_model(self) -> None:
        super().fit_model()
        if self.sons and self.recorder.wants(self):
            attributes = self.header.attributes
            self.recorder.record(
                self,
                Fit,
                header=self.header,
                offered=() if self.context.regression_tree else tuple(attributes[i].name for i in self.attributes),
                dropped=tuple((attributes[index].name, why, x) for index, why, x in self.eliminations()),
                model=self.model,
                rmse=self.root_mean_squared_error,
            )

    def should_prune(self, model_error: float, subtree_error: float) -> bool:
        prunes = super().should_prune(model_error, subtree_error)
        reason = "the subtree is expected to do better"
        if prunes:
            self.make_leaf()  # the engine is about to, and the step's picture needs it done
            reason = f"its own model is {'expected to do as well' if model_error <= subtree_error else 'all but exact'}"
        parameters = f"{self.model.num_parameters} parameters against {self.subtree_parameters}"
        self.recorder.pruned(
            self,
            "leaf" if prunes else "tree",
            measure=f"Adjusted error ({self.num_instances} rows, {parameters})",
            as_leaf=model_error,
            as_tree=subtree_error,
            reason=reason,
        )
        return prunes

    def smooth_leaf(self, ancestors: list[Self]) -> None:
        super().smooth_leaf(ancestors)
        if not ancestors:
            return
        path, shares, rest = [self, *ancestors], {}, 1.0
        for place in reversed(range(len(path))):
            part = SMOOTHING_CONSTANT / (path[place - 1].num_instances + SMOOTHING_CONSTANT) if place else 1.0
            shares[self.recorder.place(path[place]).number] = rest * part
            rest *= 1 - part
        facts = {"before": self.model, "after": self.prediction(), "shares": dict(reversed(shares.items()))}
        self.recorder.record(self, Smoothing, [self], header=self.header, **facts)


WATCHERS = (WatchedNode,)
