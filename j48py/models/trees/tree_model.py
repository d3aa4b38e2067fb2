"""What the schemes that build one tree have in common."""

from importlib import import_module
from typing import Any, Self

from j48py.core.collector import collector_paused
from j48py.core.options import learnt, with_options
from j48py.data.instances import Floats, Instances
from j48py.models.base import Classifier
from j48py.trees.node import Node, tree_state


@with_options
class TreeModel(Classifier):
    """A scheme whose model is the tree at `root`."""

    root: Node = learnt()

    def build_unchecked(self, data: Instances) -> Self:
        with collector_paused:
            return super().build_unchecked(data)

    def tree_values(self, values: Floats) -> Floats:
        """Rows as the tree sees them, under `root.header`. A scheme that filters its data first overrides this."""
        return values

    def distributions(self, values: Floats) -> Floats:
        return self.root.distributions(self.tree_values(values))

    def get_state(self) -> dict[str, Any]:
        return {"nodes": tree_state(self.root)}

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the tree. The views lie above the models, so they are found by name, and only now."""
        return import_module("j48py.views").draw(self)._repr_svg_() if self.is_built else None

    def measures(self) -> dict[str, float]:
        return {"measureTreeSize": self.root.num_nodes}
