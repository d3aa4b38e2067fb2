import numpy as np
import pytest

import j48py
from j48py import Attribute, Instances
from j48py.filters import Filter, MultiFilter, Normalize, Remove, RowFilter, make_filter
from j48py.filters.registry import FILTERS
from tests.saved_text import assert_prints_as
from tests.schemes import or_refusal
from tests.tables import make_table


def test_strings_that_the_first_rows_lacked_pass_through():
    def table(*notes):
        attributes = [Attribute("id"), Attribute("note", "string", notes), Attribute("y")]
        return Instances(attributes, [[7, index, index] for index in range(len(notes))])

    remove = Remove.from_options("-R 1")
    remove.apply(table("old"))
    assert [str(row) for row in remove.apply(table("new", "old"))] == ["new,0", "old,1"]


IRIS = j48py.example("iris")
VARIED = ["Remove -R 2", "Reorder -R 3,last,1", "RemoveWithValues -C 1 -S 0 -L 1", "SMOTE", "NumericToNominal -R 2"]
VARIED += ['MultiFilter -F "Remove -R 1" -F NominalToBinary -F "RemoveWithValues -C 1 -S -1" -F Standardize']
SPECIFICATIONS = [name for name in FILTERS.places if not name.endswith(("Values", "ToString"))] + VARIED
SPECIFICATIONS += ["ReplaceMissingValues", "NominalToString -C 1"]


def test_a_changed_option_makes_a_filter_learn_again():
    remove = Remove(attribute_indices="1")
    chain = MultiFilter(filters=[remove])
    assert remove.apply(IRIS).num_attributes == chain.apply(IRIS).num_attributes == 4
    remove.attribute_indices = "1-2"
    assert remove.apply(IRIS).num_attributes == chain.apply(IRIS).num_attributes == 3
    remove.set_options("-R 1-3")
    assert remove.apply(IRIS).num_attributes == 2


def test_wekas_idiom():
    normalize = Normalize().fit(IRIS[:3])
    normalize.set_input_format(IRIS)
    whole = Filter.use_filter(IRIS, normalize)
    assert whole.values[:, :4].max(axis=0).tolist() == [1] * 4
    assert np.array_equal(Filter.use_filter(IRIS[:3], normalize).values, whole.values[:3])
    assert normalize.get_output_format().header == whole.header


@pytest.mark.parametrize("specification", SPECIFICATIONS)
def test_an_output_depends_on_the_inputs_that_it_names_and_no_others(specification):
    data, made = make_table(missing=0.1), make_filter(specification)
    made.apply(data)
    whole = made.pass_on(data.values).values
    for output in range(whole.shape[1]):
        used = made.used_inputs([output])
        assert len(used) <= 1 + ("RemoveWithValues" in specification)
        blanked = np.where(np.isin(range(data.num_attributes), used), data.values, np.nan)
        np.testing.assert_array_equal(made.pass_on(blanked).values[:, output], whole[:, output])


@pytest.mark.parametrize("specification", SPECIFICATIONS)
def test_every_filter_is_saved(specification, tmp_path):
    data = make_table(missing=0.1)
    model = j48py.FilteredClassifier(filter=specification, classifier="REPTree")
    if specification.endswith("NominalToString -C 1"):
        model.classifier = "ZeroR"
    model.build_classifier(data)
    j48py.save(model, tmp_path / "model.json")
    loaded = j48py.load(tmp_path / "model.json")
    assert_prints_as(loaded, str(model))
    assert np.array_equal(loaded.distributions_for_instances(data), model.distributions_for_instances(data))


@pytest.mark.parametrize("name", FILTERS.places)
@pytest.mark.parametrize("rows", [0, 1])
def test_tiny_tables_are_filtered_or_refused(name, rows):
    made = or_refusal(make_filter(name).apply, make_table()[:rows])
    assert made is None or len(made) <= rows


def test_the_generator_serves_the_filter_and_then_the_learner():
    """The seeds and leaves are Weka's."""
    text = str(j48py.make_scheme('FilteredClassifier -F "supervised.instance.Resample -B 1" -W REPTree').train(IRIS))
    assert all(part in text for part in ("-N 3 -S 460346229", "-B 1.0 -S 796665381", "versicolor (35/1) [19/3]"))
    weighted = IRIS.with_weights(1 + np.arange(150) % 4)
    text = str(j48py.FilteredClassifier(filter="SpreadSubsample -X 20").build_classifier(weighted))
    assert all(part in text for part in ("-S -912602338", "petallength <= 4.8: Iris-versicolor (18.0)"))


def test_weights_may_not_reach_a_member_that_takes_none():
    with pytest.raises(j48py.DataError, match="SMOTE takes no weights"):
        make_filter("MultiFilter -F ClassBalancer -F SMOTE").apply(IRIS[:110])


@pytest.mark.parametrize("wrapped", ["{}", 'MultiFilter -F Normalize -F "{}"'])
def test_dropped_rows_are_unclassified_but_never_by_their_class(wrapped):
    def predicted(options):
        chosen = wrapped.format(f"RemoveWithValues {options}")
        return j48py.FilteredClassifier(filter=chosen).build_classifier(IRIS).predict(IRIS[[0, 149]]).tolist()

    assert predicted("-C 4 -S 0.3") == [None, "Iris-virginica"]
    assert predicted("-L 1") == ["Iris-versicolor", "Iris-virginica"]


def test_a_filter_that_leaves_no_rows_is_named():
    model = j48py.FilteredClassifier(filter="RemoveWithValues -C 1 -S 9")
    with pytest.warns(j48py.J48pyWarning, match="RemoveWithValues drops all"):
        assert model.build_classifier(IRIS).predict(IRIS[0]) is None
    with pytest.raises(j48py.DataError, match="RemoveWithValues drops all"):
        model.fresh_copy(classifier="DecisionStump").build_classifier(IRIS)


def negated(data):
    return Instances(data.header, data.values * [-1, -1, -1, -1, 1])


class ByApply(Normalize):
    def apply(self, data):
        return negated(super().apply(data))


class ByRows(Normalize):
    def filter_rows(self, data):
        return negated(super().filter_rows(data))


class ByTransform(Normalize):
    def transform(self, values):
        return super().transform(values) * [-1, -1, -1, -1, 1]


class ByFit(Normalize):
    def fit(self, data):
        self.scale = -1
        return super().fit(data)


class ApplyAlone(Filter):
    def apply(self, data):
        return negated(data)


@pytest.mark.parametrize("cls", [ByApply, ByRows, ByTransform, ByFit, ApplyAlone])
@pytest.mark.parametrize("chained", [False, True])
def test_an_override_is_followed_in_training_and_in_predicting(cls, chained):
    made = cls().apply(IRIS)
    expected = j48py.J48().build_classifier(made)
    model = j48py.FilteredClassifier(filter=MultiFilter(filters=[cls()]) if chained else cls()).build_classifier(IRIS)
    assert "<= -" in str(expected)
    assert str(expected) in str(model)
    assert np.array_equal(model.distributions_for_instances(IRIS), expected.distributions_for_instances(made))


def test_a_row_filter_of_ones_own():
    class EveryOther(RowFilter):
        def sample(self, data):
            return data[::2]

    model = j48py.FilteredClassifier(filter=EveryOther(), classifier="J48 -M 20").build_classifier(IRIS)
    assert "Iris-setosa (25.0)" in str(model)
    assert len(model.predict(IRIS)) == 150


def test_what_an_override_gives_is_checked():
    class Wrong(Filter):
        def transform(self, values):
            return values + 7

    with pytest.raises(j48py.DataError, match="not the index"):
        Wrong().apply(IRIS)
