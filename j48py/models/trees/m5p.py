"""M5P: Quinlan's M5 model tree, as Wang and Witten rebuilt it."""

from collections.abc import Collection
from typing import Any

from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.models.m5_base import M5Base
from j48py.models.saving.m5 import m5_tree_state, read_m5_tree
from j48py.models.trees.tree_model import TreeModel, attributes_read
from j48py.trees.m5 import text
from j48py.trees.m5.node import RuleNode
from j48py.trees.walk import leaves


@with_options
class M5P(M5Base, TreeModel):
    """A model tree: a regression tree with a linear model in each leaf, pruned and smoothed unless asked otherwise."""

    save_instances: bool = option(False, "-L", "Let the nodes keep their training rows.")

    root: RuleNode = learnt()

    def learn(self, data: Instances) -> None:
        self.root = self.make_tree().build_classifier(self.training_set(data), cleanup=not self.save_instances)

    def tree_values(self, values: Floats) -> Floats:
        return self.filter_values(values)

    def predict_filtered(self, values: Floats) -> Floats:
        return self.root.distributions(values)

    def used_filtered(self) -> Collection[int]:
        return attributes_read(self.root)

    def leaves(self) -> list[RuleNode]:
        return leaves(self.root)

    def describe(self) -> str:
        smoothing = "" if self.use_unsmoothed else "(using smoothed linear models)\n"
        return f"{self.heading()} tree:\n{smoothing}{text.tree_and_models(self.root, self.num_decimal_places)}"

    def graph(self) -> str:
        return text.graph(self.root, self.num_decimal_places)

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"deviation": self.root.context.deviation, "nodes": m5_tree_state(self.root)}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.root = read_m5_tree(state["nodes"], self.filtered_header, self.make_tree())
        self.root.context.deviation = state["deviation"].number(least=0)
