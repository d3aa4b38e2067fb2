"""Asks a model about the tested rows."""

import numpy as np

from j48py.core.carry_over import carrying_over
from j48py.data.folds import Order
from j48py.data.instances import Instances
from j48py.figures.predictions import Predictions, predictions_from
from j48py.models.base import Classifier


def predict_rows(model: Classifier, data: Instances, rows: Order | None = None) -> Predictions:
    """Test a built model on all or some rows of a table under its own header."""
    tested = data if rows is None else data.take(rows)
    with carrying_over():
        distributions = model.answers(tested.values)
    numbers = np.arange(len(data), dtype=np.int64) if rows is None else rows
    return predictions_from(distributions, tested, numbers)
