"""A fold or a bag is only row numbers, until its cells are needed."""

import pickle

import numpy as np
import pytest

import j48py

ROWS = np.array([9, 2, 2, 13, 0])


@pytest.fixture
def data():
    table = j48py.example("weather.numeric").with_weights(np.arange(14) + 1)
    table[13].set_class_missing()
    return table


def test_what_every_scheme_asks_for_copies_no_cells(data):
    drawn = data._drawn(ROWS)
    assert j48py.ZeroR().train(drawn).predict(data[0]) == "yes"
    known = drawn.copy().without_missing_class()
    assert (known.weights.tolist(), known.class_values.tolist()) == ([10, 3, 3, 1], [0, 0, 0, 1])
    for each, numbers in (drawn, ROWS.tolist()), (known, [9, 2, 2, 0]):
        assert each._rows.draw.table is data.values
        assert each._rows.draw.numbers.tolist() == numbers


@pytest.mark.parametrize(
    "change",
    [
        lambda table: None,
        lambda table: table.delete(1),
        lambda table: table.swap(0, 4),
        lambda table: table.add(table[0]),
        lambda table: table[0].set_value(1, 5),
        lambda table: table[0].set_weight(0.5),
        lambda table: table.delete_attribute_at(0),
        lambda table: table.sort(1),
    ],
)
def test_a_draw_behaves_as_a_copy(data, change):
    drawn, taken, before = data._drawn(ROWS), data.take(ROWS), str(data.take(ROWS))
    twin = drawn.copy()
    data[9].set_value(2, 0)
    change(drawn)
    change(taken)
    assert drawn.weights.tolist() == taken.weights.tolist()
    assert str(pickle.loads(pickle.dumps(drawn))) == str(taken)
    assert str(twin) == before
