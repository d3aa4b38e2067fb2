"""What M5P and M5Rules have in common."""

from typing import ClassVar

from j48py.core.errors import J48pyError
from j48py.core.kinds import real
from j48py.core.options import option, with_options
from j48py.data.instances import Instances
from j48py.filters.attribute.nominal_to_binary import NominalToBinary
from j48py.filters.attribute.remove_useless import RemoveUseless
from j48py.filters.attribute.replace_missing import ReplaceMissingValues
from j48py.linear.model import Equation, LinearModel
from j48py.models.capabilities import Capabilities
from j48py.models.numeric_scheme import NumericScheme
from j48py.trees.m5.node import RuleNode
from j48py.trees.m5.training_set import TrainingSet


@with_options
class M5Base(NumericScheme):
    """M5's options and filters."""

    node_class: ClassVar[type[RuleNode]] = RuleNode

    filter_classes = (ReplaceMissingValues, NominalToBinary, RemoveUseless)
    flag_order = "-N -U -R -M -output-debug-info -do-not-check-capabilities -num-decimal-places -batch-size"

    cells_worth_threads = 3_000

    unpruned: bool = option(False, "-N", "Do not prune.")
    use_unsmoothed: bool = option(False, "-U", "Do not blend a leaf's model with those above it.")
    build_regression_tree: bool = option(False, "-R", "Put a mean in each leaf, not a linear model.")
    min_num_instances: float = option(4.0, "-M", "The fewest rows that a node must have to be split.", real())

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(weights=False)

    def make_tree(self) -> RuleNode:
        """The root, not yet grown. A subclass may name its own `node_class`."""
        return self.node_class(
            self.min_num_instances,
            regression_tree=self.build_regression_tree,
            prune_tree=not self.unpruned,
            smooth_tree=not self.use_unsmoothed,
        )

    def training_set(self, data: Instances, for_many_trees: bool = False) -> TrainingSet:
        """The rows that have a class, filtered and shuffled. The filters learn from them."""
        return TrainingSet(self.fit_filters(data.without_missing_class()), for_many_trees=for_many_trees)

    def leaves(self) -> list[RuleNode]:
        """The nodes that predict, in the order in which they are printed."""
        raise NotImplementedError

    def equations(self, *, smoothed: bool = True) -> list[Equation]:
        """Each leaf's intercept and coefficients by attribute name: as it predicts, or before smoothing."""
        leaves = self.leaves()
        if not (smoothed or self.use_unsmoothed or leaves[0].smoothed_model):
            raise J48pyError("This model came from Weka, which keeps only smoothed equations. Train it again here.")
        models = (LinearModel.of(leaf.prediction()) if smoothed else leaf.model for leaf in leaves)
        return [model.equation(self.filtered_header) for model in models]

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": len(self.leaves())}

    def heading(self) -> str:
        return (
            f"M5 {'unpruned' if self.unpruned else 'pruned'} {'regression' if self.build_regression_tree else 'model'}"
        )
