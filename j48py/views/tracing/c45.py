"""The step in which C4.5 chooses a test."""

import copy
import math
from collections.abc import Container
from typing import NamedTuple

import attrs

from j48py.core.compare import EPSILON
from j48py.trees.c45.selection import GAIN_MARGIN
from j48py.trees.c45.splits import C45Split
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.candidates import Candidates
from j48py.trees.distribution import Distribution
from j48py.views.tracing.steps import Growth
from j48py.views.wording import Grid, figure, number, plain, side_text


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

    def evidence(self, decimals: int) -> list[str | Grid]:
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
        return [*average, Grid(rows, remarks=True)]


def c45_candidates(
    node: ClassifierTree, splits: dict[int, C45Split], scores: Candidates, average: float | None, many: Container[int]
) -> tuple[Candidate, ...]:
    """Each test that the selection made, with the figures that it went by."""
    header, figures = node.header, {index: rest for index, *rest in scores}
    chosen = node.split.att_index if node.sons else None

    def candidate(split: C45Split) -> Candidate:
        index, known, whole = split.att_index, split.known, split.distribution
        gain, gain_ratio = figures.get(index) or (split.info_gain, split.gain_ratio)
        has_test = split.threshold != math.inf and (split.branch_of_label is None or 0 in split.branch_of_label)
        if has_test and not getattr(node.context.selection, "do_not_make_split_point_actual_value", True):
            split.set_split_point(node.rows)
        if index == chosen:
            verdict = "chosen"
        elif index not in figures:
            flaw = "no gain is left" if split.num_candidates else "no two branches are heavy enough"
            verdict = "left out" if split.check_model() else f"not valid: {flaw}"
        elif average is not None and gain < average - GAIN_MARGIN:
            verdict = "below the average gain"
        else:
            verdict = "no gain" if gain_ratio <= EPSILON else "" if chosen is None else "not the best ratio"
        if index in figures and index in many:
            verdict = "; ".join(filter(None, [verdict, "too many labels to count in the average"]))
        return Candidate(
            header.attributes[index].name,
            tuple(side_text(split, bag, header) for bag in range(known.num_bags * has_test)),
            known,
            tuple(max(a - b, 0.0) for a, b in zip(whole.per_class, known.per_class, strict=True)),
            gain,
            split.mdl_correction,
            split.gain_ratio_crit.split_info(known, whole.total),
            gain_ratio,
            verdict,
        )

    return tuple(candidate(copy.copy(split)) for split in splits.values())
