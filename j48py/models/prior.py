"""The baseline that relative errors are measured against."""

import numpy as np

from j48py.data.instances import Floats, Instances
from j48py.kernels.metrics.counts import class_counts, weighted_sum


def prior_of(train: Instances) -> Floats:
    """What would be predicted without a model: the classes' smoothed shares, or the mean."""
    if train.class_attribute.is_numeric:
        weighted, total = weighted_sum(train.class_values, train.weights)
        return np.array([weighted / total if total > 0 else np.nan])
    counts, total = class_counts(train.class_values, train.weights, train.num_classes)
    return counts / total
