"""A test file that shows no decimal mark is not read against the training file's."""

import io

import pytest

import j48py
from j48py.core.errors import DataError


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
