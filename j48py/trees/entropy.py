"""The entropy that REPTree and the stump compare with no tolerance, summed in Weka's order."""

import math

from j48py.trees.distribution import Distribution, added


def x_log_x(weight: float) -> float:
    return weight * math.log(weight) if weight > 0 else 0.0


def entropy_in_branches(table: Distribution, least_total: float) -> float:
    """Of the class given the branch, in bits; 0 for a table of less weight."""
    terms = total = 0.0
    for weights in table.per_class_per_bag:
        terms = added([terms, *map(x_log_x, weights), -x_log_x(added(weights))])
        total += added(weights)
    return -terms / (total * math.log(2)) if total >= least_total and total > 0 else 0.0
