"""ModelTree: CART with least-squares planes."""

from typing import Any, ClassVar

from j48py.core.errors import DataError
from j48py.core.kinds import optional, real
from j48py.core.options import option, with_options
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.models.capabilities import Capabilities
from j48py.models.trees.regression_tree import RegressionTree
from j48py.trees.cart.node import RegressionNode
from j48py.trees.cart.plane_node import PlaneNode

ROWS_PER_COEFFICIENT = 10
MAX_NUMERIC_ATTRIBUTES = 500  # the work for each row and level grows with their cube


@with_options
class ModelTree(RegressionTree):
    """Two-way splits chosen by how well two planes fit; a leaf predicts by its plane over the numeric attributes."""

    node_class: ClassVar[type[RegressionNode]] = PlaneNode

    min_num_obj: Any = option(
        None,
        "-M",
        f"Least weight on each side of a split. By default {ROWS_PER_COEFFICIENT} for each coefficient of a plane.",
        optional(real(0)),
    )

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(numeric_class=True, infinite_values=False)

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        if (count := _num_numeric(data.header)) > MAX_NUMERIC_ATTRIBUTES:
            raise DataError(
                f"ModelTree takes up to {MAX_NUMERIC_ATTRIBUTES} numeric attributes, and there are {count}. "
                "Remove some, or use M5P, which selects among them.",
                data.source,
            )

    def least_side_weight(self) -> float:
        """A plane through about as many rows as it has coefficients fits them exactly, and new rows wildly."""
        if self.min_num_obj is None:
            return ROWS_PER_COEFFICIENT * (_num_numeric(self.header) + 1)
        return float(self.min_num_obj)


def _num_numeric(header: Header) -> int:
    return sum(header.attributes[index].is_numeric for index in header.predictors)
