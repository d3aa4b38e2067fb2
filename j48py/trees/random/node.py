"""A node of a random tree, whatever the kind of class. It judges an attribute as REPTree's does."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from j48py.core.quoting import dot_escape
from j48py.data.folds import java_random
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.rows.rows import Rows
from j48py.trees.candidates import Candidates
from j48py.trees.distribution import added
from j48py.trees.random import packing
from j48py.trees.random.context import RandomContext, num_tries
from j48py.trees.rep.node import REPNode, REPSplit
from j48py.trees.split import ScoredSplit, Split, routes_by_data
from j48py.trees.training import unsorted_rows
from j48py.trees.walk import branches, reach


class RandomNode(REPNode):
    """These methods define the tree. While all of them are stock, a kernel grows the same one without them."""

    __slots__ = ()

    context: RandomContext

    _why_best = "it gains most of the attributes drawn"

    def __init__(
        self,
        *,
        k_value: int = 0,
        min_num: float = 1,
        min_variance_prop: float = 1e-3,
        max_depth: int = 0,
        allow_unclassified_instances: bool = False,
        break_ties_randomly: bool = False,
        decimals: int = 2,
    ) -> None:
        self.sons = ()
        self.context = RandomContext(
            k_value=k_value,
            min_num=float(min_num),
            min_variance_prop=min_variance_prop,
            max_depth=max_depth if max_depth > 0 else -1,
            allow_unclassified_instances=allow_unclassified_instances,
            break_ties_randomly=break_ties_randomly,
            decimals=decimals,
            initial_count=0,
        )

    # Growing

    def build_tree(self, data: Instances, random: Random | None = None) -> None:
        """Grow the full tree from rows that all have a class. One generator serves all its nodes, depth first."""
        context = self.context
        context.random = data.get_random_number_generator(1) if random is None else java_random(random)
        context.window = list(data.header.predictors)
        context.gains, context.uses = [0.0] * data.num_attributes, [0] * data.num_attributes
        super().build_tree(data)

    def draw_attributes(self) -> Iterator[int]:
        """Each attribute once, at random. Those drawn go to the end of the window, which is never put back in order."""
        window = self.context.window
        for last in reversed(range(len(window))):
            drawn = self.context.random.next_int(last + 1)
            window[drawn], window[last] = window[last], window[drawn]
            yield window[last]

    def candidates(self) -> list[ScoredSplit]:
        """The best tests of K attributes, as drawn; and of more, until one gains something."""
        wanted, splits = num_tries(self.context.k_value, len(self.header.predictors)), []
        for count, att_index in enumerate(self.draw_attributes(), 1):
            if split := self.split_on(att_index):
                splits.append(split)
            if count >= wanted and any(each.gain > self.context.least_gain for each in splits):
                break
        return splits

    def split_on(self, att_index: int) -> ScoredSplit | None:
        if self.context.keeps_order and self.header.attributes[att_index].is_numeric:
            self._sort_rows(att_index)
        return super().split_on(att_index)

    def _sort_rows(self, att_index: int) -> None:
        """By Weka's sort, from the order that the last one left. That order of equal values rounds all later sums."""
        ranks = np.unique(self.rows.values[:, att_index], return_inverse=True)[1]  # missing comes after infinity
        order = sorted_order(ranks.astype(np.float64))
        self.rows.drop_lists()
        self.rows = self.rows.select(order, self.rows.weights[order])

    def best_split(self) -> ScoredSplit | None:
        """Of equal gains the first in the header wins, or under `break_ties_randomly` the first drawn."""
        splits = list(self.candidates())
        if not self.context.break_ties_randomly:
            splits.sort(key=lambda split: split.att_index)
        if self.context.observer:
            self.context.observer.weighed(self.rows, splits)
        gains = [split.gain for split in splits]
        best = Candidates(range(len(splits)), gains, gains).best(self._floor, self.tie_margin())
        return None if best is None else splits[best]

    def reason_to_refuse(self, split: REPSplit) -> str:
        """A branch may be as light as it likes."""
        return self._why_none if split.gain <= self.context.least_gain else ""

    def add_sons(self, split: Split) -> None:
        super().add_sons(split)
        if isinstance(split, ScoredSplit) and split.att_index >= 0:
            self.context.gains[split.att_index] += split.gain
            self.context.uses[split.att_index] += 1

    # Backfitting

    def backfit(self, held_out: Instances) -> None:
        """Let the held-out rows replace the growing rows, in each node's answer and in its branches' shares."""
        everything, weight = unsorted_rows(held_out), held_out.sum_of_weights
        everything.table.measure_class_from(self.context.offset)
        for node, _, rows in reach(self, everything):
            known = _known_weights(node.split, rows) if node.sons else []
            has_no_test = bool(node.sons) and not added(known) > 0
            node.refit(rows, weight if has_no_test else None)
            if has_no_test:
                node.make_leaf()
            elif node.sons:
                node.split.shares = [each / added(known) for each in known]

    def refit(self, rows: Rows, new_leafs_weight: float | None) -> None:
        """Answer by these held-out rows alone. A node that is about to lose its test is told the weight of them all."""
        raise NotImplementedError

    # Predicting and printing

    @property
    def is_empty(self) -> bool:
        """Whether it got no weight, and so has no answer of its own."""
        raise NotImplementedError

    def _answers(self, values: Floats, answer: str) -> Floats:
        """By the same sums as before the nodes were made, where no override is in the way."""
        tree = packing.stand_in(self) if answer == "prediction" else None
        if tree is None:
            return super()._answers(values, answer)
        return packing.answers(tree, Instances(self.header, values).values, self.header)

    def graph(self) -> str:
        def declare(node: Self, parent: Self | None, index: int) -> str:
            number = numbers[node] = len(numbers) + 1
            if node.sons:
                return f'N{number} [label="{number}: {dot_escape(node.split.left_side(self.header))}"]'
            return f'N{number} [label="{number} : {dot_escape(node.leaf_text(parent, index))}" shape=box]'

        numbers: dict[RandomNode, int] = {}
        lines = ["digraph RandomTree {", "edge [style=bold]", declare(self, None, 0)]
        for _, parent, index, son in branches(self):
            edge = f'N{numbers[parent]}->N{len(numbers) + 1} [label="{dot_escape(parent.branch_text(index))}"]'
            lines += (edge, declare(son, parent, index))
        return "\n".join([*lines, "", "}\n"])

    # A node's figures as a PackedTree holds them: the labels of some classes, and amounts.

    def _amounts(self) -> tuple[list[int], list[float]]:
        raise NotImplementedError

    def _take_amounts(self, labels: Sequence[int], amounts: Sequence[float]) -> Self:
        """With none, it is empty."""
        raise NotImplementedError


def _known_weights(split: Any, rows: Rows) -> list[float]:
    """Of the rows that take each branch alone."""
    if rows.table.remembered(routes_by_data, type(split)) and split.branch_of_label is None:
        column = rows.values[:, split.att_index]
        taken = np.where(column == column, column if split.threshold is None else column > split.bound, -1)
    else:
        taken = np.array([split.which_subset(row) for row in rows])
    weights: list[float] = np.bincount(taken.astype(np.intp) + 1, rows.weights, split.num_subsets + 1)[1:].tolist()
    return weights
