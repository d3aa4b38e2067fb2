"""Cells, rows and columns that look like data of another kind."""

import io
import sqlite3

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import j48py
from j48py.cli import main
from j48py.core.errors import DataError
from j48py.sklearn import J48Classifier

pytestmark = pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
IRIS = j48py.example("iris").to_pandas()


def read(text, **options):
    return j48py.read(io.StringIO(text), format="csv", **options)


@pytest.mark.parametrize(
    ("text", "mark"),
    [("p;y\n$1,200;a\n$950;b\n", "."), ("p,y\n€1.200,a\n€950,b\n", ","), ("p\ty\n1.200 €\ta\n950 €\tb\n", ",")],
)
def test_a_price_is_not_given_three_decimals_unasked(text, mark):
    with pytest.raises(DataError, match=r"1\.2 or 1200"):
        read(text)
    assert read(text, decimal_mark=mark).values[:, 0].tolist() == [1200, 950]


def test_prices_that_the_file_settles():
    assert read("p,y\n$3.499,a\n$3.599,b\n").values[:, 0].tolist() == [3.499, 3.599]
    assert read('p,y\n"$1,200",a\n$950,b\n').values[:, 0].tolist() == [1200, 950]


@pytest.mark.parametrize("last", ["2021,Total,100,10", "8082,合计,100,10", "2021,Summa,100,", "8082,Kopā,100,10"])
def test_totals_are_found_in_any_column_and_language(last):
    data = read(f"year,region,sales,units\n2020,N,10,1\n2020,S,20,2\n2021,N,30,3\n2021,S,40,4\n{last}\n")
    assert (len(data), data.attributes[1].values) == (4, ("N", "S"))


@pytest.mark.parametrize("last", ["2021,W,100,10", "2021,Total,99,7", "8082,N,100,10"])
def test_a_last_row_that_may_be_data_is_kept(last):
    assert len(read(f"year,region,sales,units\n2020,N,10,1\n2020,S,20,2\n2021,N,30,3\n2021,S,40,4\n{last}\n")) == 5


@pytest.mark.parametrize("cells", [("1", "2-", "2", "3-"), ("192.168.100.101", "172.116.200.103")])
def test_grades_and_addresses_are_labels(cells):
    assert read("x;y\n" + "".join(f"{cell};a\n" for cell in cells)).attributes[0].values == cells


def test_a_decimal_mark_leaves_a_sheets_real_numbers_alone(tmp_path):
    book = openpyxl.Workbook()
    for row in ["a", "b", "y"], [1.5, "1,200", "a"], [2.125, "2,750", "b"]:
        book.active.append(row)
    book.save(tmp_path / "mixed.xlsx")
    assert j48py.read(tmp_path / "mixed.xlsx", decimal_mark=",").values[:, :2].tolist() == [[1.5, 1.2], [2.125, 2.75]]


def test_the_index_that_pandas_hands_to_arrow_is_not_learnt_from():
    shuffled = IRIS.sample(frac=0.8, random_state=0)
    for table in pa.Table.from_pandas(shuffled), pl.from_arrow(pa.Table.from_pandas(shuffled)):
        assert [each.name for each in j48py.J48().build_classifier(table).header.attributes] == list(IRIS.columns)
    named = pa.Table.from_pandas(shuffled.rename_axis("id"))
    assert j48py.J48().build_classifier(named).header.class_attribute.name == IRIS.columns[-1]


def test_a_column_of_structs_goes_by_name():
    model, structs = j48py.J48().build_classifier(IRIS), pl.from_pandas(IRIS[IRIS.columns[-2::-1]]).to_struct()
    assert list(model.predict(structs)) == list(model.predict(structs.to_arrow())) == list(model.predict(IRIS))


def test_a_column_of_lists_is_named_or_where_a_model_has_no_use_for_it_ignored(tmp_path):
    pq.write_table(pa.Table.from_pandas(IRIS.assign(tags=[[1, 2]] * 150)), tmp_path / "more.parquet")
    assert len(j48py.read(tmp_path / "more.parquet", like=j48py.J48().build_classifier(IRIS))) == 150
    with pytest.raises(DataError, match="'tags'"):
        j48py.read(tmp_path / "more.parquet")


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_categories_that_are_long_fractions_are_found_in_sql(dtype):
    numbers = pd.Series([0.1] * 10 + [1 / 3] * 10, dtype=dtype)
    frame = pd.DataFrame({"x": numbers.astype("category"), "y": ["a"] * 10 + ["b"] * 10})
    model, database = j48py.J48().build_classifier(frame), sqlite3.connect(":memory:")
    frame.to_sql("t", database)
    answers = [row[0] for row in database.execute(f"SELECT {j48py.to_sql(model)} FROM t")]
    database.close()
    assert answers == list(model.predict(frame.assign(x=numbers))) == list(frame.y)


@pytest.mark.parametrize("name", ["minNumObj", "options"])
def test_an_adapter_refuses_wekas_spelling_of_an_option(name):
    with pytest.raises(AttributeError, match=name):
        setattr(J48Classifier(), name, 60)


def test_a_first_name_like_a_comment_is_read_back(tmp_path):
    j48py.write(pd.DataFrame({"# n": ["p", "q"], "y": ["a", "b"]}), tmp_path / "t.csv")
    assert [each.name for each in j48py.read(tmp_path / "t.csv").attributes] == ["# n", "y"]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("J48 -t example:iris -d", "iris.csv.bak"),
        ("Remove -R 1 -i example:iris -o", "iris.xlsx"),
        ("predict model.json example:iris --out", "new.arff"),
    ],
)
def test_a_backup_is_kept_and_no_file_gets_another_formats_name(command, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    j48py.save(j48py.J48().build_classifier(IRIS), "model.json")
    for kept in "iris.csv.bak", "iris.xlsx":
        IRIS.to_csv(kept)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main([*command.split(), name]) != 0
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("convert", [pa.Table.from_pandas, pl.from_pandas])
def test_the_bins_of_pandas_are_the_same_labels_in_other_frames(convert):
    frame = IRIS.assign(petalwidth=pd.cut(IRIS.petalwidth, 3))[["petalwidth", "class"]]
    model = j48py.J48().build_classifier(frame)
    assert list(model.predict(convert(frame))) == list(model.predict(frame))
