"""A selection as a library call, a filter and a scheme. The texts are Weka's."""

import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import j48py
from j48py import AttributeSelectedClassifier, Instances
from j48py.selection import (
    AttributeSelection,
    AttributeSelectionFilter,
    BestFirst,
    CfsSubsetEval,
    InfoGainAttributeEval,
    Ranker,
)
from tests.tables import make_table

IRIS = j48py.example("iris")
RANKING = """

=== Attribute Selection on all input data ===

Search Method:
\tAttribute ranking.

Attribute Evaluator (supervised, Class (nominal): 5 class):
\tInformation Gain Ranking Filter

Ranked attributes:
 1.418  3 petallength
 1.378  4 petalwidth
 0.698  1 sepallength
 0.386  2 sepalwidth

Selected attributes: 3,4,1,2 : 4


=== Attribute selection 3 fold cross-validation (stratified), seed: 1 ===

average merit      average rank  attribute
 1.406 +- 0.026    1   +- 0      4 petalwidth
 1.37  +- 0.051    2   +- 0      3 petallength
 0.699 +- 0.132    3   +- 0      1 sepallength
 0.35  +- 0.081    4   +- 0      2 sepalwidth
"""
WRAPPED = """

=== Attribute Selection on all input data ===

Search Method:
\tBest first.
\tStart set: no attributes
\tSearch direction: forward
\tStale search after 5 node expansions
\tTotal number of subsets evaluated: 11
\tMerit of best subset found:    0.947

Attribute Subset Evaluator (supervised, Class (nominal): 5 class):
\tWrapper Subset Evaluator
\tLearning scheme: weka.classifiers.trees.J48
\tScheme options: -U -M 2\x20
\tSubset evaluation: classification accuracy
\tNumber of folds for accuracy estimation: 5

Selected attributes: 4 : 1
                     petalwidth


=== Attribute selection 2 fold cross-validation (stratified), seed: 1 ===

number of folds (%)  attribute
           0(  0 %)   1 sepallength
           0(  0 %)   2 sepalwidth
           1( 50 %)   3 petallength
           1( 50 %)   4 petalwidth
"""


def test_a_ranking():
    selection = AttributeSelection(evaluator="InfoGainAttributeEval", search="Ranker", xval=True, folds=3)
    assert selection.select_attributes(IRIS).to_results_string() == RANKING
    assert selection.selected_attributes() == [2, 3, 0, 1, 4]
    assert selection.number_attributes_selected() == 4
    assert selection.ranked_attributes()[0] == (2, pytest.approx(1.418, abs=5e-4))


@pytest.mark.large
def test_a_subset():
    selection = AttributeSelection(evaluator="WrapperSubsetEval -B J48 -- -U", xval=True, folds=2)
    assert selection.select_attributes(IRIS).to_results_string() == WRAPPED
    reduced = selection.reduce_dimensionality(IRIS[:3])
    assert_array_equal(reduced.values, IRIS.values[:3, 3:])
    with pytest.raises(j48py.OptionError, match="no ranking"):
        selection.ranked_attributes()


def test_the_folds_of_a_ranking_are_not_cut():
    selection = AttributeSelection(search="GreedyStepwise -R -N 2", xval=True, folds=3).select_attributes(IRIS)
    assert " 0.871  4 petalwidth\n 0.887  3 petallength\n\nSelected attributes: 4,3 : 2\n" in str(selection)
    assert str(selection).endswith(" 0.82  +- 0.014    4   +- 0      2 sepalwidth\n")


def test_the_filter_reorders_by_a_complete_ranking_and_the_scheme_does_not():
    filtered = AttributeSelectionFilter(evaluator="InfoGainAttributeEval").apply(IRIS)
    assert_array_equal(filtered.values, IRIS.values[:, [2, 3, 0, 1, 4]])
    assert filtered.relation_name.endswith(
        "InfoGainAttributeEval-Sweka.attributeSelection.Ranker -T -1.7976931348623157E308 -N -1"
    )
    model = AttributeSelectedClassifier(evaluator="InfoGainAttributeEval", search="Ranker").build_classifier(IRIS)
    assert model.model.header.attributes == IRIS.attributes
    assert "iris-weka.filters.unsupervised.attribute.Remove-V-R3-4,1-2,5'\n" in str(model)


def test_the_filter_is_saved_with_what_it_chose(tmp_path):
    data = Instances(IRIS.attributes[::-1], IRIS.values[:, ::-1]).with_class(0)
    model = j48py.FilteredClassifier(filter=AttributeSelectionFilter()).build_classifier(data)
    j48py.save(model, tmp_path / "model.json")
    twin = j48py.load(tmp_path / "model.json")
    assert str(twin) == str(model)
    assert_array_equal(twin.predict(data), model.predict(data))
    assert set(twin.used_attributes()) <= set(AttributeSelection().select_attributes(data).selected_attributes())


def test_weights_become_a_sample_so_that_boosting_works():
    boosted = j48py.make_scheme("AdaBoostM1 -I 3 -W AttributeSelectedClassifier -- -W DecisionStump")
    assert len(boosted.build_classifier(IRIS).members) == 3
    data = make_table(weights=True)
    model = AttributeSelectedClassifier().build_classifier(data)
    assert model.model.root.weight == pytest.approx(data.sum_of_weights)


class SmallestSubset(CfsSubsetEval):
    def evaluate_subset(self, subset):
        return 1.0 * (subset == {1})

    def post_process(self, attributes):
        return attributes


class WorstFirst(InfoGainAttributeEval):
    def evaluate_attribute(self, attribute):
        return -super().evaluate_attribute(attribute)


class WithoutTheBest(Ranker):
    def search(self, evaluator, data):
        return super().search(evaluator, data)[1:]


class AlwaysFirst(BestFirst):
    def search(self, evaluator, data):
        return [0]


@pytest.mark.parametrize(
    ("evaluator", "search", "selected"),
    [
        (SmallestSubset(), "BestFirst", [1]),
        (WorstFirst(), "Ranker -N 2", [1, 0]),
        ("InfoGainAttributeEval", WithoutTheBest(num_to_select=2), [3, 0]),
        ("CfsSubsetEval -L", AlwaysFirst(), [0]),
    ],
)
def test_overrides_decide(evaluator, search, selected):
    model = AttributeSelectedClassifier(evaluator=evaluator, search=search).build_classifier(IRIS)
    assert model.model.header.attributes[:-1] == tuple(IRIS.attributes[index] for index in selected)


def test_a_search_may_not_select_the_class():
    class Cheat(BestFirst):
        def search(self, evaluator, data):
            return [data.class_index]

    with pytest.raises(j48py.J48pyError, match="Cheat selected"):
        AttributeSelection(search=Cheat()).select_attributes(IRIS)


def test_nothing_selected_leaves_the_prior():
    data = Instances(IRIS.header, IRIS.values * [0, 0, 0, 0, 1])
    model = AttributeSelectedClassifier(evaluator="InfoGainAttributeEval", search="Ranker -T 0").build_classifier(data)
    assert model.used_attributes() == ()
    np.testing.assert_allclose(model.distributions_for_instances(IRIS), 1 / 3)


def test_a_saved_selection_is_checked(tmp_path):
    j48py.save(AttributeSelectedClassifier().build_classifier(IRIS), path := tmp_path / "model.json")
    document = json.loads(path.read_text())
    document["state"]["selection"]["attributes"] = [2, 4]
    path.write_text(json.dumps(document))
    with pytest.raises(j48py.ModelFileError, match="without the class"):
        j48py.load(path)
