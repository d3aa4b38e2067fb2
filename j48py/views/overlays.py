"""What rows add to the cards of a tree: a table's charts, and one row's path."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.data.instances import Floats, Instances
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.views import charts
from j48py.views.cards import Card, Visit, colours, rows_text
from j48py.views.marks import Drawing
from j48py.views.subjects import leaf_model, matched_rows, one_row, with_parents
from j48py.views.wording import is_plain, number, plain, tested_value


class Arrival(NamedTuple):
    """The `rows` that reach a node, and the part of each that does."""

    node: Node
    parent: Node | None
    rows: NDArray[np.intp]
    shares: Floats


def arrivals(root: Node, values: Floats) -> Iterator[Arrival]:
    """At every node, in preorder. An inner node has those of its leaves, so a row that is shared may recur."""
    reached = {leaf: (rows.indices, rows.weights) for leaf, _, rows in root.route(values)}
    nodes, nobody = list(with_parents(root)), (np.empty(0, np.intp), np.empty(0))
    parts = [reached.get(node, nobody) for node, _ in nodes]
    rows, shares = (np.concatenate(column) for column in zip(*parts, strict=True))
    below: dict[Node, int] = {}
    for (node, _), (own, _) in zip(reversed(nodes), reversed(parts), strict=True):
        below[node] = len(own) + sum(below[son] for son in node.sons)
    start = 0
    for (node, parent), (own, _) in zip(nodes, parts, strict=True):
        yield Arrival(node, parent, rows[start : start + below[node]], shares[start : start + below[node]])
        start += len(own)


class Overlay:
    """Rows with a class, and one row to follow. Either may be None."""

    def __init__(self, model: TreeModel, data: object, row: object) -> None:
        self.model, self.header = model, model.root.header
        self.data = None if data is None else _rows_with_class(data, model)
        self.row = None if row is None else one_row(row, model, "draw")
        # What the tree sees of the row, after any filters.
        self.seen = (
            np.full((1, len(self.header.attributes)), np.nan) if self.row is None else model.tree_values(self.row)
        )

    def caption(self) -> str:
        """What the model predicts for the row."""
        if self.row is None:
            return ""
        target, decided = self.header.class_attribute, float(self.model.decisions(self.row)[0])
        answer = number(decided, 4)
        if math.isnan(decided):
            return "The model has no answer for the row."
        if target.is_nominal:
            probability = self.model.answers(self.row)[0, int(decided)]
            answer = f"{plain(target.value(decided))}, with probability {number(probability)}"
        return f"The row's prediction: {plain(target.name)} = {answer}"

    def laid_over(self, cards: Mapping[int, Card]) -> dict[int, Card]:
        """The cards are in preorder."""
        made = dict(cards)
        if self.data is not None:
            for key, chart in zip(cards, self._charts(self.data), strict=True):
                made[key] = made[key]._replace(chart=chart)
        if self.row is not None:
            for key, here in zip(cards, arrivals(self.model.root, self.seen), strict=True):
                if len(here.rows):
                    made[key] = made[key]._replace(visit=Visit(float(here.shares.sum()), self._remark(here)))
        return made

    def _remark(self, here: Arrival) -> str:
        if here.node.sons:
            value = tested_value(here.node.split, self.header, self.seen[0])
            return value and f"row: {value}"
        if self.header.class_attribute.is_nominal:
            return ""
        return f"answer: {number(here.node.leaf_distributions(self.seen, here.parent)[0, 0], 4)}"

    def _charts(self, data: Instances) -> Iterator[Drawing | None]:
        values, classes = self.model.tree_values(data.values), data.class_values
        # The tests share one scale for a numeric class, so that their charts can be compared.
        scale = charts.Axis.over(classes)
        path = {here.node for here in arrivals(self.model.root, self.seen) if len(here.rows)}
        for here in arrivals(self.model.root, values):
            y, weights = classes[here.rows], here.shares * data.weights[here.rows]
            if here.node.sons and is_plain(here.node.split) and here.node.split.threshold is not None:
                x = values[here.rows, here.node.split.att_index]
                yield self._test_chart(here.node, x, y, weights, scale, here.node in path)
            elif here.node.is_leaf and len(y) and self.header.class_attribute.is_numeric:
                yield self._fit_chart(here, values[here.rows], y, weights, scale)
            else:
                yield None

    def _test_chart(
        self, node: Node, x: Floats, y: Floats, weights: Floats, scale: charts.Axis, is_on_path: bool
    ) -> Drawing | None:
        split, known = node.split, ~np.isnan(x)
        if not known.any():
            return None
        attribute, columns = self.header.attributes[split.att_index], (x[known], y[known], weights[known])
        if self.header.class_attribute.is_nominal:
            chart = charts.histogram(split, attribute, *columns, colours(self.header))
        else:
            chart = charts.scatter_with_cut(split, attribute, *columns, scale)
        if is_on_path:
            chart.pointer(float(self.seen[0, split.att_index]))
        return chart.drawing(*([] if known.all() else [f"missing in {rows_text(weights[~known].sum())}"]))

    def _fit_chart(self, here: Arrival, values: Floats, y: Floats, weights: Floats, scale: charts.Axis) -> Drawing:
        predicted, answer = here.node.leaf_distributions(values, here.parent)[:, 0], here.node.prediction(here.parent)
        error = math.sqrt((y - predicted) ** 2 @ weights / weights.sum())
        caption = f"RMSE {number(error, 2)} on {rows_text(weights.sum())} of the data"
        terms = answer.terms() if isinstance(answer, LinearModel) else ()
        used = [index for index, coefficient, _ in terms if coefficient]
        if not used and leaf_model(here.node) is None:
            return charts.fit_of_constant(y, float(predicted[0]), scale).drawing(caption)
        if len(used) == 1 and not np.isnan(x := values[:, used[0]]).any():
            attribute = self.header.attributes[used[0]]
            return charts.fit_against(x, y, predicted, attribute).drawing(f"against {plain(attribute.name)}", caption)
        return charts.fit_against(predicted, y, predicted).drawing("actual against predicted", caption)


def _rows_with_class(data: object, model: TreeModel) -> Instances:
    header, table = model.header, matched_rows(data, model)
    kept = np.flatnonzero(np.isfinite(table.class_values) & (table.weights > 0))
    if not len(kept):
        name = header.class_attribute.name
        raise DataError(f"no row has a value for the class, {name!r}. Give that column too, or (X, y).", table.source)
    return table.take(kept)
