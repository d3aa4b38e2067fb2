"""Weighted rows for a learner that takes no weights."""

from j48py.data.instances import Instances
from j48py.data.resampler import Resampler
from j48py.models.base import Classifier


def has_unequal_weights(data: Instances) -> bool:
    return len(data) > 0 and bool(data.weights.min() < data.weights.max())


def unweighted(data: Instances) -> Instances:
    return Instances.trusted(data.header, data.values, None, data.source, data.sparse)


def rows_for(learner: Classifier, data: Instances, seed: int) -> Instances:
    """The rows as they are, if it takes weights; or else as many drawn by weight."""
    if learner.capabilities.weights:
        return data
    if not has_unequal_weights(data):
        return unweighted(data)
    return Resampler(data).sample(len(data), data.get_random_number_generator(seed))
