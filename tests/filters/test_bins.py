"""The memory that cutting by entropy takes."""

import tracemalloc

import pytest

from j48py.core.threads import single_threaded
from j48py.filters.attribute.bins import Bins
from tests.tables import make_table


@pytest.mark.large
def test_a_wide_table_is_sorted_a_few_attributes_at_a_time():
    data = make_table(5000, numeric=600, nominal=0)
    tracemalloc.start()
    try:
        with single_threaded():
            Bins.by_entropy(data, data.header.predictors)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < data.values.nbytes / 2
