"""A test file is not read against the training file's decimal mark or unit."""

import io

import pytest

import j48py
from j48py.core.errors import DataError
from j48py.data.matching import match


def read(rows, separator, **options):
    text = "".join(f"{cell}{separator}{label}\n" for cell, label in [("price", "y"), *zip(rows, "aabb", strict=False)])
    return j48py.read(io.StringIO(text), format="csv", delimiter=separator, **options)


def saved_model(rows, folder):
    j48py.save(j48py.J48().build_classifier(read(rows, ";")), folder / "model")
    return j48py.load(folder / "model")


@pytest.mark.parametrize("last", ["1300", "1.300,5"])
@pytest.mark.parametrize(("cell", "separator", "number"), [("1.200", "\t", 1200), ('"1,125"', ",", 1.125)])
def test_a_number_that_training_would_read_otherwise_is_refused(tmp_path, last, cell, separator, number):
    model = saved_model(["1,5", "2,5", "1100", last], tmp_path)
    with pytest.raises(DataError, match="The training file had ',' as its decimal mark"):
        read([cell], separator, like=model)
    assert read([cell], separator, like=model, decimal_mark=",").values[0, 0] == number


def test_the_mark_is_inherited_unless_the_file_shows_its_own(tmp_path):
    model = saved_model(["1,5", "2,5", "1100", "1300"], tmp_path)
    assert read(["1.200"], ";", like=model).values[0, 0] == 1200
    assert read(["1.200", "2.5"], ",", like=model).values[0, 0] == 1.2


def test_a_point_between_semicolons_is_remembered(tmp_path):
    with pytest.raises(DataError, match=r"The training file had '\.'"):
        read(["1,200"], ";", like=saved_model(["1.5", "2.5", "1100", "1300"], tmp_path))


def test_another_unit_is_refused(tmp_path):
    model = saved_model(["$1", "$2", "$11", "$13"], tmp_path)
    assert read(["$3", "4"], ";", like=model).values[:, 0].tolist() == [3, 4]
    with pytest.raises(DataError, match=r"'price' is in €, but was in \$ in the training file"):
        read(["€3"], ";", like=model)


def test_fractions_in_place_of_percentages_are_refused(tmp_path):
    model = saved_model(["1%", "2%", "11%", "13%"], tmp_path)
    arff = "@relation r\n@attribute price numeric\n@attribute y {a,b}\n@data\n0.05,a"
    for attempt in [
        lambda: read(["0.05"], ",", like=model),
        lambda: read(["0.05", "none"], ",", like=model),
        lambda: model.predict(read(["0.05", "0.1", "0.2"], ",")),
        lambda: j48py.read(io.StringIO(arff), like=model),
    ]:
        with pytest.raises(DataError, match="'price' looks like fractions"):
            attempt()
    with pytest.raises(DataError, match=r"5% could be 5 or 0\.05"):
        read(["5%"], ",", like=saved_model(["0,01", "0,02", "0,11", "0,13"], tmp_path))
    assert read(["0.05%"], ",", like=model).values[0, 0] == 0.05
    assert read(["0.5", "12"], ",", like=model).values[1, 0] == 12


@pytest.mark.parametrize(
    ("trained", "text", "number"),
    [
        (["5%", "20%"], "7.5 %", 7.5),
        (["$5", "$20"], "$1,200", 1200),
        (["1,5", "2,5"], "1,125", 1.125),
        (["1,5", "2,5"], "1.5", 1.5),
        (["1,5 €", "2,5 €"], "1.200,50 €", 1200.5),
    ],
)
def test_text_from_python_may_be_written_as_in_training(trained, text, number):
    assert match({"price": text}, read(trained, ";").header).values[0, 0] == number


@pytest.mark.parametrize(
    ("trained", "text"),
    [(["1,5", "2,5"], "1.200"), (["5 €", "6 €"], "1,200 €"), (["$5", "$6"], "€7"), (["5", "6"], "7%")],
)
def test_text_from_python_that_could_mean_something_else_is_refused(trained, text):
    with pytest.raises(DataError, match=r"could be 1\.2 or 1200|is not a number"):
        match({"price": text}, read(trained, ";").header)
