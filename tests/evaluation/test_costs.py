import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from j48py import CostMatrix, DataError, cross_validate, example


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read_text(text, num_classes=2):
        path = tmp_path_factory.getbasetemp() / "matrix.cost"
        path.write_text(text)
        return CostMatrix.read(path, num_classes)

    return read_text


def test_an_evaluation_takes_the_text_that_the_scheme_does():
    # Weka's J48 takes three versicolor for virginica, and makes three other mistakes.
    assert cross_validate("J48", example("iris"), cost_matrix="[0 1 1; 1 0 10; 1 1 0]").total_cost == 33


def test_both_forms(read):
    assert read("% costs\n2 2\n0 -1.5\n\n3 0\n").values.tolist() == [[0, -1.5], [3, 0]]
    assert read("1 0 4\n").values.tolist() == [[0, 1], [4, 0]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[0 1; 1 0]", 1),
        ("2 2\n0 1", 1),
        ("2 2\n0 1\n1", 3),
        ("2 2\n0 nan\n1 0", 2),
        ("0 2 1", 1),
        ("1 1 3", 1),
        ("", None),
    ],
)
def test_a_wrong_file_is_refused_by_line(read, text, line):
    with pytest.raises(DataError) as refusal:
        read(text)
    assert refusal.value.line == line


@given(st.lists(st.sampled_from(["0", "1", "2", "-1", "0.5", "1e308", "\n", "%", "x"])))
def test_any_file_gives_a_square_matrix_or_a_refusal(read, words):
    with contextlib.suppress(DataError):
        costs = read(" ".join(words))
        assert len(str(costs).splitlines()) == costs.size


@pytest.mark.parametrize("values", [[[0, 1]], [], [[0, "x"], [1, 0]], [[0, float("inf")], [1, 0]]])
def test_wrong_values(values):
    with pytest.raises(DataError):
        CostMatrix(values)
