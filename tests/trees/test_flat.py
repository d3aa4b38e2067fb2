import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from j48py import make_scheme
from j48py.core.quoting import dot_escape
from j48py.linear.model import LinearModel
from tests.tables import tables


def naive_prediction(node, parent, row):
    if node.is_leaf:
        answer = node.prediction(parent)
        if not isinstance(answer, LinearModel):
            return np.array(answer)
        cells = row.values[list(answer.attributes)]
        return answer.intercept + np.where(np.isnan(cells), answer.fills, cells) @ answer.coefficients
    if (branch := node.split.which_subset(row)) >= 0:
        return naive_prediction(node.sons[branch], node, row)
    return sum(
        share * naive_prediction(son, node, row) for son, share in zip(node.sons, node.missing_shares(), strict=True)
    )


@pytest.mark.parametrize(
    ("scheme", "classes"),
    [("J48 -U", 3), ("J48 -B -A", 3), ("REPTree -P", 3), ("REPTree", 0), ("RegressionTree", 0), ("ModelTree -M 8", 0)],
)
@given(st.data())
def test_the_flat_table_predicts_as_a_walk_down_the_nodes(scheme, classes, draw):
    data = draw.draw(tables(classes=classes, missing=0.2))
    model = make_scheme(scheme).build_classifier(data)
    expected = np.reshape([naive_prediction(model.root, None, row) for row in data], (len(data), -1))
    first = draw.draw(st.integers(0, len(data) - 2))  # only the leaves that the first rows reach are asked for them
    assert np.allclose(model.distributions_for_instances(data[first : first + 2]), expected[first : first + 2])
    for _ in range(2):
        assert np.allclose(model.distributions_for_instances(data), expected)


def test_dot_labels_stay_text():
    assert dot_escape('a"b\\N\n&lt; & c') == r"a\"b\\N\n&amp;lt; & c"
