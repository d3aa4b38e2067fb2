"""Prepares a training set for the kernels that grow trees on presorted rows."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from j48py.core.threads import thread_map
from j48py.data.instances import Instances
from j48py.kernels.table import Table

T = TypeVar("T", bound=Table)
WORTH_THREADS = 100_000  # cells


def sorted_table(cls: type[T], data: Instances, argsort: Callable[[Any], Any] = np.ndarray.argsort) -> T:
    """A table of the data, with each numeric attribute sorted."""
    attributes = data.attributes
    numeric = [index for index in data.header.predictors if attributes[index].type in ("numeric", "date")]
    nominal = [index for index in data.header.predictors if attributes[index].type == "nominal"]
    table = cls(data.values, numeric, nominal, [len(attributes[index].values) for index in nominal])
    worthwhile = len(data) * len(numeric) >= WORTH_THREADS and len(data) >= 2000
    thread_map(lambda slot: table.sort(slot, argsort), range(len(numeric)), worthwhile=worthwhile)
    return table
