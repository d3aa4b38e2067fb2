"""Instances as Java code uses it. The orders, figures and texts are Weka 3.9.6's."""

import copy
import io
import math
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import J48, Attribute, DataError, DenseInstance, Instances, Random, SparseInstance
from j48py.data.row_store import RowStore
from j48py.selection import AttributeSelection
from tests.data.cells import rows_of

NAN = math.nan


@pytest.fixture
def data():
    table = Instances("t", [Attribute("id"), Attribute("x"), Attribute("c", ["p", "q", "r"])], 0)
    for i in range(20):
        x, label = NAN if i % 7 == 3 else i * 5 % 4 * 1.5, NAN if i % 9 == 4 else (i * i + i // 4) % 3
        table.add(DenseInstance(1 + i % 3, [i, x, label]))
    return table


def ids(table):
    return " ".join(f"{row.value(0):g}" for row in table)


@pytest.mark.parametrize(
    ("method", "column", "order"),
    [
        ("sort", 1, "0 12 8 16 4 13 9 1 5 14 2 18 6 15 7 11 19 3 10 17"),
        ("sort", "c", "0 3 8 10 11 12 15 1 2 6 14 18 5 7 9 16 17 19 4 13"),
        ("stable_sort", Attribute("x"), "0 4 8 12 16 1 5 9 13 2 6 14 18 7 11 15 19 3 10 17"),
    ],
)
def test_sorting(data, method, column, order):
    getattr(data, method)(column)
    assert ids(data) == order
    assert data.weights.tolist() == [1 + int(each) % 3 for each in order.split()]


def test_drawing(data):
    even, weighted = data.resample(Random(3)), data.resample_with_weights(Random(3))
    assert (ids(even), even.weights[0]) == ("14 0 10 1 8 2 9 4 19 1 5 2 17 14 1 6 16 17 6 19", 3)
    assert (ids(weighted), weighted.sum_of_weights) == ("8 1 1 15 4 13 16 19 16 13 3 18 11 5 11 3 5 1 5 8", 20)
    assert data.get_random_number_generator(7).next_int(1000) == 231
    with pytest.raises(j48py.OptionError, match=r"j48py\.Random"):
        data.randomize(random.Random(1))


def test_figures(data):
    assert (data.mean_or_mode(1), data.variance(1)) == pytest.approx((2.1818181818181817, 2.965909090909091))
    assert (data.mean_or_mode(2), data.num_distinct_values(1), data.kth_smallest_value(1, 6)) == (2, 4, 1.5)
    numbers, labels = data.attribute_stats(1), data.attribute_stats(2)
    assert numbers[:6] == (20, 3, 9, 8, 4, 0)
    assert (numbers.numeric_stats.sum, numbers.numeric_stats.std_dev) == pytest.approx((72, 1.7221814918611484))
    assert (labels.nominal_counts, labels.nominal_weights) == ([7, 5, 6], [12, 10, 13])
    assert data.to_summary_string() == (
        "Relation Name:  t\nNum Instances:  20\nNum Attributes: 3\n\n"
        "     Name                      Type  Nom  Int Real     Missing      Unique  Dist\n"
        "1 id                         Num   0% 100%   0%     0 /  0%    20 /100%    20 \n"
        "2 x                          Num   0%  45%  40%     3 / 15%     0 /  0%     4 \n"
        "3 c                          Nom  90%   0%   0%     2 / 10%     0 /  0%     3 \n"
    )


def test_texts(data):
    part = Instances(data, 0, 2)
    part.add(SparseInstance(2, [0, 0, 2]))
    head = "@relation t\n\n@attribute id numeric\n@attribute x numeric\n@attribute c {p,q,r}\n\n@data\n"
    assert (str(part), str(Instances(data, 0))) == (head + "0,0,p\n1,1.5,q,{2}\n{2 r},{2}", head)
    assert [str(each) for each in (part[1], part[2], part.attribute(2), DenseInstance(2))] == [
        "1,1.5,q,{2}",
        "{2 r},{2}",
        "@attribute c {p,q,r}",
        "?,?",
    ]


def test_columns(data):
    row = data[1]
    assert data.class_index == -1
    data.set_class(data.attribute("c"))
    data.insert_attribute_at(Attribute("new"), 2)
    assert (data.class_attribute.index, str(row)) == (3, "1,1.5,?,q,{2}")
    row.set_value("new", 7)
    data.delete_attribute_at(0)
    data.replace_attribute_at(Attribute("other"), 0)
    data.rename_attribute("new", "renamed")
    data.rename_attribute_value("c", "q", "Q")
    assert (data.class_index, rows_of(data)[1], row.value("renamed")) == (2, [None, 7, "Q"], 7)
    with pytest.raises(DataError, match="set_class_index"):
        data.delete_attribute_at(2)
    data.set_class_index(None)
    data.delete_attribute_at(2)
    assert (data.class_index, data.num_attributes) == (-1, 2)


def test_headers_are_compared_and_merged(data):
    other = Instances(data)
    assert data.equal_headers(other)
    other.rename_attribute(0, "k")
    assert "Attribute 1 is @attribute id numeric here" in data.equal_headers_msg(other)
    other.delete_attribute_type("nominal")
    other.delete_attribute_at("x")
    merged = Instances.merge_instances(data, other)
    assert (merged.relation_name, str(merged[1])) == ("t_t", "1,1.5,q,1")


def test_a_row_is_filled_before_it_has_a_table():
    size, tone, note, day = (
        Attribute("size"),
        Attribute("tone", ["pale", "dark"]),
        Attribute("note", None),
        Attribute("day", "yyyy-MM-dd"),
    )
    table, row = Instances("fruit", [size, tone, note, day], 10), DenseInstance(4)
    for attribute, value in zip(table.attributes, [5.5, "dark", "a bruise", "1970-01-02"], strict=True):
        row.set_value(attribute, value)
    table.add(row)
    table.add(
        DenseInstance(1, [1, tone.index_of_value("pale"), note.add_string_value("fine"), day.parse_date("1970-01-01")])
    )
    row.set_dataset(table)
    row.set_value(note, "not added")
    assert rows_of(table) == [[5.5, "dark", "a bruise", 864e5], [1, "pale", "fine", 0]]
    assert [row.string_value(each) for each in (1, 2, 3)] == ["dark", "not added", "1970-01-02"]
    assert pickle.loads(pickle.dumps(table)).attribute(2).values == ("a bruise", "fine")
    assert b"not added" not in pickle.dumps(table)


def test_labelling_a_copy_changes_nothing_else():
    weather = j48py.example("weather")
    model, before = J48(save_instance_data=True).build_classifier(weather), weather.values
    text, unlabelled = str(model), Instances(weather)
    for row in unlabelled:
        row.set_class_missing()
    labelled = copy.copy(unlabelled)
    for i in range(labelled.num_instances):
        labelled.instance(i).set_class_value(model.classify_instance(unlabelled.instance(i)))
    assert rows_of(labelled) == rows_of(weather)  # Quinlan's tree makes no errors
    assert not unlabelled.has_class_values
    weather.delete()
    assert (str(model), before.tolist()) == (text, labelled.values.tolist())


def test_a_row_of_another_table_keeps_its_labels(data):
    other = Instances([*data.attributes[:2], Attribute("c", ["r", "z"])], [[1, 2, "r"], [1, 2, "z"]])
    data.add(other[0])
    assert data.last_instance.string_value("c") == "r"
    assert not data.check_instance(other[1])


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda data: data.add(DenseInstance(1, [0, 0, 3])), "not the index"),
        (lambda data: data.add(DenseInstance(2)), "2 cells"),
        (lambda data: data.add([1, 2, 0]), "DenseInstance"),
        (lambda data: data[0].set_value("c", "s"), "not a label"),
        (lambda data: data[0].set_value("c", 0.5), "not the index"),
        (lambda data: data[0].set_weight(-1), "not negative"),
        (lambda data: data[0].string_value("x"), "numeric"),
        (lambda data: data.insert_attribute_at(Attribute("x"), 0), "2 times"),
        (lambda data: Instances(data, 18, 5), "no 5 rows"),
        (lambda data: DenseInstance(3).class_value, "set_dataset"),
        (lambda data: [data.delete(0) for _ in data], r"list\(data\)"),
    ],
)
def test_refusals(data, misuse, words):
    with pytest.raises(DataError, match=words):
        misuse(data)


def test_the_arrays_stay_read_only(data):
    for array in data.values, data.weights, data[0].values:
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    for name in "values", "weights", "header", "classIndex":
        with pytest.raises(AttributeError):
            setattr(data, name, 0)


def test_rows_are_copied_only_a_few_times_however_many_are_added_or_changed(data, monkeypatch):
    copied, original = [], RowStore._copy
    monkeypatch.setattr(RowStore, "_copy", lambda rows, room: copied.append(room) or original(rows, room))
    for _ in range(2000):
        data.add(data[0])
        assert data.values[-1, 0] == 0
    for i in range(2000):
        data.instance(i).set_value(1, i)
    assert sum(copied) < 5 * len(data)


STEPS = st.tuples(
    st.sampled_from(["add", "insert", "set", "delete", "swap", "sort", "edit", "weigh", "copy"]),
    *[st.integers(0, 99)] * 2,
)


@given(st.lists(STEPS, max_size=80))
def test_a_table_behaves_as_a_list_of_rows(steps):
    table, twin, copies = Instances("t", [Attribute("x")], 0), [], []
    held = []  # every row that was ever in the table, with the list that stands for it
    for name, first, second in steps:
        i, j = first % max(len(twin), 1), second % max(len(twin), 1)
        if name in ("add", "insert") or not twin:
            i = len(twin) if name == "add" else i
            table.add(i, DenseInstance(1, [second]))
            twin.insert(i, [second, 1])
            held.append((table[i], twin[i]))
        elif name == "set":
            table.set(i, DenseInstance(1, [second]))
            twin[i] = [second, 1]
        elif name == "delete":
            table.delete(i)
            del twin[i]
        elif name == "swap":
            table.swap(i, j)
            twin[i], twin[j] = twin[j], twin[i]
        elif name == "sort":
            table.stable_sort(0)
            twin.sort(key=lambda row: row[0])
        elif name == "copy":
            copies.append((Instances(table), copy.deepcopy(twin)))
        else:
            row, cells = held[first % len(held)]
            row.set_value(0, second) if name == "edit" else row.set_weight(second)
            cells[name == "weigh"] = second
    for found, expected in [(table, twin), *copies]:
        assert np.column_stack([found.values, found.weights]).tolist() == expected
    assert all([row.value(0), row.weight] == cells for row, cells in held)


def test_a_table_from_a_reader():
    iris = j48py.example("iris")
    assert rows_of(Instances(io.StringIO(str(iris)))) == rows_of(iris)


def test_a_cost_matrix_cell_by_cell():
    costs, scheme = j48py.CostMatrix(2), j48py.CostSensitiveClassifier()
    assert str(costs) == " 0 1\n 1 0\n"
    scheme.cost_matrix = costs
    costs.set_cell(0, 1, 5.0)
    model = scheme.build_classifier(j48py.example("weather"))
    costs.set_element(1, 0, 2)
    assert (model.costs.to_matlab(), costs.get_element(1, 0)) == ("[0.0 5.0; 1.0 0.0]", 2)


def test_one_row_is_reduced_to_one_row():
    iris = j48py.example("iris")
    assert str(AttributeSelection().select_attributes(iris).reduce_dimensionality(iris[0])) == "1.4,0.2,Iris-setosa"


@pytest.mark.parametrize("name", ["folds", "num_folds", "runs", "schemes"])
def test_the_settings_of_an_experiment_are_not_set_in_silence(name):
    with pytest.raises(AttributeError, match="Make a new one"):
        setattr(j48py.Experiment(["example:iris"], ["J48"]), name, 3)


def test_cells_and_statistics_as_weka_prints_them():
    text = "@relation r\n@attribute n real\n@attribute c {a,'b c',z}\n@data\n1.23456789,a,{2}\n0,'b c'\n{0 3}\n?,a"
    table = j48py.read(io.StringIO(text))
    assert [table[0].to_string(0), table[0].to_string(0, 2), table[1].to_string(1)] == ["1.234568", "1.23", "'b c'"]
    assert [row.num_values for row in table] == [2, 2, 1, 2]
    assert (table[2].index(0), table[2].value_sparse(0), table[2].attribute_sparse(0).name) == (0, 3, "n")
    assert table[3].is_missing_sparse(0)
    assert str(table.attribute_stats(0)) == (
        "Type  Nom  Int Real     Missing      Unique  Dist\n Num   0%  50%  25%     1 / 25%     3 / 75%     3 \n"
    )
    assert str(table.attribute_stats(1)) == (
        "Type  Nom  Int Real     Missing      Unique  Dist  C[0] C[1] C[2]\n"
        " Nom 100%   0%   0%     0 /  0%     1 / 25%     2     3    1    0\n"
    )
    assert str(table.attribute_stats(0).numeric_stats) == (
        "Count   4\nMin     0\nMax     3\nSum     5.46913578\nSumSq   12.04831575\nMean    1.36728395\n"
        "StdDev  1.23429524\n"
    )
