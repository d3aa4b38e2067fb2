import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py.linear.model import LinearModel
from tests.tables import make_table
from tests.views.cases import EXPORTABLE, awkward_table, built, deep_tree, records, tables_for


def fits(rule, row):
    for each in rule.conditions:
        value = row[each.attribute.name]
        low, high = -math.inf if each.low is None else each.low, math.inf if each.high is None else each.high
        if value is None:
            holds = each.missing_share == 1
        elif each.labels is not None:
            holds = value in each.labels
        else:
            holds = (low <= value if each.strict or each.closed else low < value) and (
                value < high if each.strict else value <= high
            )
        if not holds:
            return False
    return True


@pytest.mark.parametrize(
    ("scheme", "nominal"),
    [*EXPORTABLE, ("PART", True), ("PART -B", True), ("JRip", True), ("JRip -E -P", True), ("M5Rules -R -N", False)],
)
@settings(max_examples=min(6, settings().max_examples))
@given(st.data())
def test_the_rule_that_fits_a_row_predicts_as_the_model(scheme, nominal, draw):
    data = draw.draw(tables_for(scheme, nominal))
    model = built(scheme, data)
    rules = j48py.rules(model)
    for row, predicted in zip(records(data), model.predict(data), strict=True):
        if None not in row.values() or scheme.startswith(("M5", "DecisionStump")):
            fitting = [rule for rule in rules if fits(rule, row)]
            assert len(fitting) == 1 or rules.ordered
            assert isinstance(fitting[0].prediction, LinearModel) or fitting[0].prediction == predicted
    assert all(len({each.attribute for each in rule.conditions}) == len(rule.conditions) for rule in rules)
    assert len(str(rules).splitlines()) == len(rules.to_pandas()) == len(rules)


def test_wekas_tree_for_iris():
    rules = j48py.rules(built("J48", j48py.example("iris")))
    frame = rules.to_pandas()
    assert frame["support"].tolist() == [50, 48, 3, 3, 46]
    assert frame["errors"].tolist() == [0, 1, 0, 1, 1]
    assert rules[3].premise == "1.5 < petalwidth <= 1.7 AND petallength > 4.9"


def test_a_lone_leaf():
    assert str(j48py.rules(built("J48 -M 20", j48py.example("weather")))) == ("1. play = yes  (support 14, errors 5)")


def test_a_date_is_shown_as_one():
    day = j48py.Attribute("day", "date", date_format="yyyy-MM-dd")
    data = j48py.Instances([day, j48py.Attribute("y", "nominal", "ab")], [[i * 864e5, i > 4] for i in range(10)])
    model = built("J48", data)
    assert j48py.rules(model)[0].premise == j48py.explain(model, data[0]).path[0].test == "day <= 1970-01-05"


def test_no_name_breaks_a_line():
    rules = j48py.rules(built("J48", awkward_table()))
    assert len(str(rules).splitlines()) == len(rules)


@pytest.mark.large
def test_a_deep_tree_has_short_rules():
    rules = j48py.rules(deep_tree()[0])
    assert rules[1].premise == "24 < x <= 49"
    assert {rule.support for rule in rules} == {25}


def test_other_schemes_are_refused_by_name():
    with pytest.raises(j48py.J48pyError, match=r"ZeroR is not one\. It works for PART, M5Rules, JRip, OneR, J48"):
        j48py.rules(built("ZeroR", make_table()))


def test_importances_of_the_weather():
    """Of 14 × 0.940 bits, outlook removes 14 × 0.247, and the other two 5 × 0.971 each."""
    found = j48py.importances(built("J48", j48py.example("weather")))
    assert found == pytest.approx({"humidity": 0.369, "windy": 0.369, "outlook": 0.262, "temperature": 0}, abs=1e-3)
    assert list(found)[2:] == ["outlook", "temperature"]


def test_importances_are_scikit_learns():
    tree = pytest.importorskip("sklearn.tree")
    data = make_table(rows=300, numeric=4, nominal=0, classes=0, decimals=4)
    theirs = tree.DecisionTreeRegressor(min_samples_leaf=20).fit(data.values[:, :-1], data.class_values)
    ours = j48py.importances(built("RegressionTree -M 20", data))
    np.testing.assert_allclose([ours[f"a{index}"] for index in range(4)], theirs.feature_importances_)


def test_shuffling_sees_what_the_leaves_models_use():
    """Shuffling adds twice a term's variance to the squared error, so the shares are as 3² to 1² to 0."""
    x = np.random.default_rng(0).normal(size=(2000, 3))
    data = j48py.Instances.from_numpy(x, 3 * x[:, 0] + x[:, 1], names="abc")
    model = built("ModelTree -L 0", data)
    assert j48py.importances(model) == {"a": 0, "b": 0, "c": 0}
    assert j48py.importances(model, data) == pytest.approx({"a": 0.9, "b": 0.1, "c": 0}, abs=0.01)


def test_importances_need_the_inner_nodes_errors():
    model = built("M5P -N", make_table(classes=0))
    model.root.squared_error = math.nan
    with pytest.raises(j48py.DataError, match="Give rows to measure on"):
        j48py.importances(model)
