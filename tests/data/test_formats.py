import bz2
import datetime
import gzip
import io
import lzma
import os
import tracemalloc

import numpy as np
import pytest

import j48py
from j48py import DataError, J48pyWarning
from j48py.data import text_file
from tests.data.cells import rows_of, types_of

ARFF = "% fruit\n\n@Relation r\n@attribute size numeric\n@attribute ripe {no,yes}\n@data\n1,yes\n"


@pytest.mark.parametrize("name", ["t.txt", "t.csv", "t.data", "t.arff.bak", "t"])
def test_arff_under_another_name(read, name):
    assert types_of(read(ARFF, name))["ripe"] == ["no", "yes"]


@pytest.mark.parametrize("text", [ARFF, "size,ripe\n1,yes"])
def test_streams(text):
    for stream in io.StringIO(text), io.BytesIO(text.encode("utf-8-sig")), io.BytesIO(gzip.compress(text.encode())):
        assert rows_of(j48py.read(stream)) == [[1, "yes"]]
        assert not stream.closed


@pytest.mark.parametrize(
    ("content", "encoding", "advice"),
    [
        (b"a,b\n1,\xe9", None, "encoding='cp1252' or encoding='latin-1'"),
        (b"a,b\n1,\x81", "windows-1252", "encoding='utf-8' or encoding='latin-1'"),
        ("a,b\n1,2".encode("utf-16"), "cp1252", "encoding='utf-16' or encoding='utf-16-be'"),
    ],
)
def test_no_encoding_is_advised_that_has_just_failed(read, content, encoding, advice):
    with pytest.raises(DataError, match=f"such as {advice}.$"):
        read(content, "t.csv", encoding=encoding)


def test_excel(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    day = datetime.datetime(1970, 1, 2)
    for row in [[], ["size", "picked", "note", "ripe"], [1.125, day, "1,5", True], [None, day, "2,5", False]]:
        book.active.append(row)
    book.create_sheet("faulty").append(["size", "size"])
    book.save(path := tmp_path / "t.xlsx")
    with pytest.warns(J48pyWarning, match="sheet='faulty'"):
        data = j48py.read(path)
    assert rows_of(data) == [[1.125, 86_400_000, 1.5, "TRUE"], [None, 86_400_000, 2.5, "FALSE"]]
    for sheet, words in ("faulty", "line 1: 2 columns"), ("absent", "Choose one of 'Sheet', 'faulty'"):
        with pytest.raises(DataError, match=words):
            j48py.read(path, sheet=sheet)


def test_parquet(tmp_path):
    iris = j48py.example("iris")[[100, 3, 50]]
    iris.to_pandas().set_axis([7, 1, 5]).to_parquet(path := tmp_path / "t.parquet")
    assert rows_of(j48py.read(path)) == rows_of(j48py.read(path, like=iris)) == rows_of(iris)


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet"])
def test_a_damaged_file(read, name):
    with pytest.raises(DataError, match="cannot be read as"):
        read("a,b\n", name)


@pytest.mark.large
def test_a_table_that_packs_very_well_is_read_back(tmp_path, monkeypatch):
    monkeypatch.setenv("J48PY_MAX_GB", "0.04")
    j48py.write(j48py.Instances.from_numpy(np.zeros((2000, 1000)), np.zeros(2000)), tmp_path / "t.csv.gz")
    assert len(j48py.read(tmp_path / "t.csv.gz")) == 2000


@pytest.mark.large
def test_a_table_is_refused_before_its_memory_is_taken(read, monkeypatch):
    monkeypatch.setenv("J48PY_MAX_GB", "0.1")
    monkeypatch.setattr(text_file, "STRETCH", 5000)
    head = "@relation r\n" + "".join(f"@attribute a{number} real\n" for number in range(1000)) + "@data\n"
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match=r"the limit is 0\.1 GB"):
            read(head + "{1 1}\n" * 13_000)
        assert tracemalloc.get_traced_memory()[1] < 4e7
        assert len(read(head + "{1 1}\n" * 12_000)) == 12_000
        assert tracemalloc.get_traced_memory()[1] < 1.2e8
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", ["to_excel", "to_parquet"])
def test_a_workbook_or_parquet_is_known_by_its_first_bytes(read, method):
    iris, content = j48py.example("iris"), io.BytesIO()
    getattr(iris.to_pandas(), method)(content, index=False)
    for data in j48py.read(io.BytesIO(content.getvalue())), read(content.getvalue(), "download.csv"):
        assert rows_of(data) == rows_of(iris)


def test_arff_under_the_name_of_a_workbook(read):
    assert rows_of(read(ARFF, "t.xlsx")) == [[1, "yes"]]


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_an_archive_is_to_be_unpacked(read, pack):
    with pytest.raises(DataError, match="Unpack it"):
        read(pack(b"size,ripe\n1,yes\n"), "t.csv.packed")


def test_a_table_with_no_suffix_is_not_replaced_by_a_model(tmp_path):
    (tmp_path / "fruit").write_text("size,ripe\n1,yes\n2,no\n")
    with pytest.raises(DataError, match="holds data"):
        j48py.save(j48py.J48().build_classifier(j48py.example("iris")), tmp_path / "fruit")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_that_is_named_as_a_file_gets_no_control_character(read):
    screen, terminal = os.openpty()
    j48py.write(read("size,ripe\n1,\x1b[2J\n", "t.csv"), os.ttyname(terminal), format="csv")
    shown = b""
    while b"2J" not in shown:
        shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert rb"\x1b[2J" in shown


def test_durations_from_excel_are_known_as_such(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [["wait", "late"], *([datetime.timedelta(hours=each), each > 2] for each in range(1, 5))]:
        book.active.append(row)
    book.save(path := tmp_path / "t.xlsx")
    data = j48py.read(path)
    assert data.values[0, 0] == 3_600_000
    with pytest.raises(j48py.J48pyError, match="'wait' holds time differences"):
        j48py.to_sql(model := j48py.J48().build_classifier(data))
    j48py.write(data, tmp_path / "t.arff")
    for again in path, tmp_path / "t.arff":
        assert model.predict(j48py.read(again, like=model)).tolist() == ["FALSE", "FALSE", "TRUE", "TRUE"]
    with pytest.raises(DataError, match="'wait' has bare numbers"):
        model.predict(j48py.read(io.StringIO("wait,z\n3.5,p")))
