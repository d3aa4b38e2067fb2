"""LMT: Landwehr, Hall and Frank's logistic model tree."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.kinds import integer
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import all_stock, has_foreign_methods
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.nominal_to_binary import NominalToBinary
from j48py.filters.base import Filter
from j48py.linear.model import Equation
from j48py.models.boosted_logistic import BoostedLogistic
from j48py.models.capabilities import Capabilities
from j48py.models.saving.c45 import c45_tree_state, read_c45_tree
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.c45.selection import C45ModelSelection, ModelSelection
from j48py.trees.flattening import BY_ROW, ROUTES, classes_of
from j48py.trees.lmt.boosting import LogisticBase
from j48py.trees.lmt.model import LogisticModel
from j48py.trees.lmt.node import LMTNode
from j48py.trees.walk import leaves, postorder, preorder

MOST_ITERATIONS = 200


@with_options
class LMT(PartlyPorted, BoostedLogistic, TreeModel):
    """A logistic model tree: C4.5's tests, with a logistic regression in each leaf."""

    tie_margin: ClassVar[float] = EPSILON
    flag_order = (
        "-B -C -P -I -M -W -A -doNotMakeSplitPointActualValue -output-debug-info -do-not-check-capabilities "
        "-num-decimal-places -batch-size"
    )
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-R": ("splits on residuals", "C4.5's splits: leave it out")}

    convert_nominal: bool = option(False, "-B", "Test the models' 0/1 columns, not the nominal attributes.")
    fast_regression: bool = option(True, "-C", "Choose the number of iterations once, not at every node.")
    num_boosting_iterations: int = option(-1, "-I", "If positive, the number of iterations at each node.", integer())
    min_num_instances: int = option(15, "-M", "Only a node of more rows may be split.", integer())
    do_not_make_split_point_actual_value: bool = option(
        False, "-doNotMakeSplitPointActualValue", "Leave thresholds midway between two values."
    )

    root: LMTNode = learnt()

    @property
    def filter_classes(self) -> tuple[type[Filter], ...]:  # type: ignore[override]
        """The nodes make their models' columns themselves."""
        return BoostedLogistic.filter_classes[: 2 if self.convert_nominal else 1]

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(weights=False)

    def make_selection(self) -> ModelSelection:
        """Override this to have LMT use a selection of your own."""
        return C45ModelSelection(2, True, self.do_not_make_split_point_actual_value)

    def make_booster(self) -> LogisticBase:
        """Override this to have LMT use a LogitBoost of your own."""
        return LogisticBase(
            max_iterations=MOST_ITERATIONS,
            error_on_probabilities=self.error_on_probabilities,
            use_aic=self.use_aic,
            weight_trim_beta=self.weight_trim_beta,
        )

    def make_tree(self) -> LMTNode:
        """The root, not yet grown. Override this to have LMT use a node class of your own."""
        return LMTNode(
            self.make_selection(),
            self.make_booster(),
            num_boosting_iterations=self.num_boosting_iterations,
            fast_regression=self.fast_regression,
            min_num_instances=self.min_num_instances,
        )

    def learn(self, data: Instances) -> None:
        self.root = self.make_tree().build_classifier(self.fit_filters(data.without_missing_class()))

    def tree_values(self, values: Floats) -> Floats:
        return self.filter_values(values)

    def predict_filtered(self, values: Floats) -> Floats:
        return self.root.distributions(values)

    def used_filtered(self) -> Collection[int]:
        nodes = postorder(self.root)
        answers = [name.removeprefix("Node.") for name in BY_ROW]
        if has_foreign_methods(self.root) or not all_stock(classes_of(nodes), *ROUTES, *answers):
            return self.filtered_header.predictors
        columns = {index for node in nodes if node.is_leaf for index in node.leaf_model.used_columns}
        return {node.split.att_index for node in nodes if node.sons}.union(
            self.root.context.encoder.used_inputs(columns)
        )

    def equations(self) -> list[dict[str, Equation]]:
        """For each leaf, in the order in which they are printed: each class's score, by its label."""
        return [leaf.equations() for leaf in leaves(self.root)]

    def describe(self) -> str:
        return f"Logistic model tree \n------------------\n{self.root.text(self.num_decimal_places)}"

    def graph(self) -> str:
        return self.root.graph()

    def measures(self) -> dict[str, float]:
        return super().measures() | {"measureNumLeaves": self.root.num_leaves}

    def get_state(self) -> dict[str, Any]:
        fits = [
            {"num_regressions": n.num_regressions, "num_incorrect": n.num_incorrect, "model": n.leaf_model.get_state()}
            for n in preorder(self.root)
        ]
        own = {"spans": self.root.context.spans, "nodes": c45_tree_state(self.root), "fits": fits}
        return super().get_state() | own

    def set_state(self, state: State) -> None:
        super().set_state(state)
        header = self.filtered_header
        self.root = root = read_c45_tree(state["nodes"], header, self.make_tree())
        root.context.encoder = NominalToBinary()
        columns = root.context.encoder.apply(Instances(header, np.empty((0, len(header.attributes))))).header
        root.context.spans = np.array(state["spans"].numbers(len(columns.attributes)))
        for node, fit in zip(preorder(root), state["fits"].items(root.num_nodes), strict=True):
            node.leaf_model = LogisticModel.from_state(fit["model"], columns)
            node.num_regressions, node.num_incorrect = fit["num_regressions"].index(), fit["num_incorrect"].number()
