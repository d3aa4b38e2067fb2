"""The baseline that relative errors are measured against."""

from j48py.data.instances import Floats, Instances
from j48py.kernels.scoring import class_prior, mean_prior


def prior_of(train: Instances) -> Floats:
    """What would be predicted without a model: the classes' smoothed shares, or the mean."""
    if train.class_attribute.is_numeric:
        return mean_prior(train.class_values, train.weights)
    return class_prior(train.class_values, train.weights, train.num_classes)
