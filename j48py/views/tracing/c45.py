"""Watches C4.5 choose its tests, collapse and prune."""

import copy
import math
from collections.abc import Container
from typing import Any, ClassVar, NamedTuple

import attrs

from j48py.core.compare import EPSILON
from j48py.data.header import Header
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.scores import Scores
from j48py.trees.c45.pruning import C45PruneableClassifierTree
from j48py.trees.c45.reduced_error import PruneableClassifierTree
from j48py.trees.c45.selection import GAIN_MARGIN, C45ModelSelection, Score
from j48py.trees.c45.splits import C45Split
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.distribution import Distribution
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Collapse, Growth
from j48py.views.wording import figure, number, plain, side_text, table


class Candidate(NamedTuple):
    """One attribute's best test at a node. `gain` is what is left after the `mdl_correction`."""

    attribute: str
    branches: tuple[str, ...]
    table: Distribution  # of the rows whose value is known
    missing: tuple[float, ...]  # the others, by class
    gain: float
    mdl_correction: float
    split_info: float
    gain_ratio: float
    verdict: str


@attrs.frozen(kw_only=True)
class C45Growth(Growth):
    candidates: tuple[Candidate, ...] = ()
    average_gain: float | None = None

    def evidence(self, decimals: int) -> list[str]:
        if not self.candidates:
            return []
        labels = self.header.class_attribute.values
        present = [index for index, weight in enumerate(self.class_weights or ()) if weight > 0]
        rows = [["", "MDL", "gain", "split info", "gain ratio", *(plain(labels[index]) for index in present), ""]]
        for each in self.candidates:
            figures = (each.mdl_correction, each.gain, each.split_info, each.gain_ratio)
            cells = [figure(value, decimals) if each.branches else "" for value in figures]
            rows.append([plain(each.attribute), *cells, *[""] * len(present), each.verdict])
            bags = [*zip(each.branches, each.table.per_class_per_bag, strict=False), ("missing", each.missing)]
            for branch, weights in bags:
                if each.branches and sum(weights) > EPSILON:
                    rows.append([f"  {branch}", *[""] * 4, *(number(weights[i], decimals) for i in present), ""])
        average = [] if self.average_gain is None else [f"Average gain {figure(self.average_gain, decimals)}"]
        return [*average, *table(rows, remarks=True)]


class WatchedSelection(C45ModelSelection):
    """Keeps what it worked out for one node."""

    splits: list[C45Split]
    scores: list[Score]
    average: float | None = None
    many_valued: Container[int] = ()

    def score_attributes(self, rows: Rows) -> list[Score]:
        self.scores = list(super().score_attributes(rows))
        self.splits = [self.make_split(index).build_classifier(rows) for index in rows.header.predictors]
        for split in self.splits:
            if split.threshold != math.inf and not self.do_not_make_split_point_actual_value:
                split.set_split_point(rows)
        return self.scores

    def average_gain(self, scores: Scores, many_valued: Container[int]) -> float | None:
        self.average, self.many_valued = super().average_gain(scores, many_valued), many_valued
        return self.average

    def candidates(self, chosen: int, header: Header) -> tuple[Candidate, ...]:
        scores = {score[0]: score[1:] for score in self.scores}
        return tuple(self._candidate(split, scores.get(split.att_index), chosen, header) for split in self.splits)

    def _candidate(self, split: C45Split, score: tuple[float, ...] | None, chosen: int, header: Header) -> Candidate:
        gain, gain_ratio = score or (split.info_gain, split.gain_ratio)
        has_test = split.threshold != math.inf and (split.branch_of_label is None or 0 in split.branch_of_label)
        if split.att_index == chosen:
            verdict = "chosen"
        elif score is None:
            too_light = not split.num_candidates
            verdict = "not valid: " + ("no two branches are heavy enough" if too_light else "no gain is left")
        elif self.average is not None and gain < self.average - GAIN_MARGIN:
            verdict = "below the average gain"
        else:
            verdict = "no gain" if gain_ratio <= EPSILON else "" if chosen < 0 else "not the best ratio"
        if score and split.att_index in self.many_valued:
            verdict = "; ".join(filter(None, [verdict, "too many labels to count in the average"]))
        known, whole = split.known, split.distribution
        return Candidate(
            header.attributes[split.att_index].name,
            tuple(side_text(split, index, header) for index in range(known.num_bags * has_test)),
            known,
            tuple(max(a - b, 0.0) for a, b in zip(whole.per_class, known.per_class, strict=True)),
            gain,
            split.mdl_correction,
            split.gain_ratio_crit.split_info(known, whole.total),
            gain_ratio,
            verdict,
        )


class WatchedGrowth(ClassifierTree):
    __slots__ = ()

    recorder: ClassVar[Recorder]

    def grow(self) -> None:
        selection: Any = self.context.selection
        watched = copy.copy(selection)
        if isinstance(watched, C45ModelSelection) and self.recorder.wants(self):
            watched.__class__ = _watcher_of(type(selection))
            self.context.selection = watched
        super().grow()
        self.context.selection = selection

        split = self.local_model
        facts: dict[str, Any] = {"reason": getattr(split, "reason", "") or f"{type(selection).__name__} says so"}
        if hasattr(watched, "splits"):
            facts |= {"candidates": watched.candidates(split.att_index, self.header), "average_gain": watched.average}
            if self.sons and type(selection).choose_attribute is C45ModelSelection.choose_attribute:
                facts["reason"] = "the best gain ratio among the tests with at least average gain"
        if self.sons and isinstance(split, C45Split) and split.known is not split.distribution:
            facts |= {"missing": split.distribution.total - split.known.total, "shares": tuple(split.shares)}
        self.recorder.grown(self, C45Growth, **facts)


def _watcher_of(selection: type) -> type:
    return WatchedSelection if selection is C45ModelSelection else type("Watched", (WatchedSelection, selection), {})


class WatchedPruning(C45PruneableClassifierTree):
    __slots__ = ()

    recorder: ClassVar[Recorder]
    is_collapsing: ClassVar[bool] = False

    def collapse(self) -> None:
        type(self).is_collapsing = True  # the class is made for this one build
        super().collapse()
        type(self).is_collapsing = False

    def make_leaf(self) -> None:
        as_tree = self.training_errors if self.is_collapsing else None
        super().make_leaf()
        if as_tree is not None:
            facts = {"measure": "Training errors", "reason": "the subtree makes no fewer", "verdict": "leaf"}
            self.recorder.record(self, Collapse, [self], as_leaf=self.error, as_tree=as_tree, **facts)

    def choose_shape(self, as_leaf: float, as_tree: float, as_branch: float) -> str:
        largest = self.recorder.place(self.sons[self.distribution.max_bag]).number
        verdict = super().choose_shape(as_leaf, as_tree, as_branch)
        return self.recorder.pruned(
            self,
            verdict,
            measure="Estimated errors",
            as_leaf=as_leaf,
            as_tree=as_tree,
            as_branch=as_branch,
            largest=largest if self.context.subtree_raising else None,
            reason={
                "leaf": "that is no more than 0.1 worse than any other shape",
                "branch": "no more than 0.1 worse than the tree, it takes this node's place and is pruned again",
                "tree": "no simpler shape is within 0.1 of the best",
            }[verdict],
        )


class WatchedReducedError(PruneableClassifierTree):
    __slots__ = ()

    recorder: ClassVar[Recorder]

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        return self.recorder.held_out(self, super().choose_shape(as_leaf, as_tree), as_leaf, as_tree)


WATCHERS = (WatchedGrowth, WatchedPruning, WatchedReducedError)
