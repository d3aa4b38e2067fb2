"""What all the nodes of one random tree share."""

from j48py.kernels.base.random import Random
from j48py.trees.rep.node import REPContext


class RandomContext(REPContext):
    """REPTree's options, RandomTree's own, and what the tree keeps while it grows."""

    k_value: int
    allow_unclassified_instances: bool
    break_ties_randomly: bool

    random: Random
    window: list[int]  # the attributes to draw from
    keeps_order = True  # whether the rows' order can change a sum

    # By attribute: the summed gain of the splits on it, as they were grown, and their number.
    gains: list[float]
    uses: list[int]


def num_tries(k_value: int, num_predictors: int) -> int:
    """How many attributes a node draws at least. Weka's default is ⌊log₂ m⌋ + 1."""
    return min(k_value, num_predictors) if k_value > 0 else num_predictors.bit_length()
