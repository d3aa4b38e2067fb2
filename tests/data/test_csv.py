import os
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, DataError, Instances, J48pyWarning
from j48py.data import text_file
from j48py.data.writers import csv_cell
from tests.data.cells import rows_of, types_of
from tests.data.test_arff import HEAD, TEXTS


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("size,ripe\n1.5,no\n?,yes\n", {}),
        ("\ufeffsize;ripe\r\n1,5;no\r\n\r\n;yes", {}),
        ("\n\nsize\tripe\n15e-1\tno\n\tyes\n", {}),
        ('"size" , ripe ,\n "1.5", " no",\n#N/A,\'yes\' ,\n', {}),
        ("size|ripe\n1.5|no\nn/A|yes\n|\n|\n", {}),
        ("sep=;\nsize;ripe\n1,5;no\n-;yes", {}),
        ("size,ripe\n1.5,no,\nNone,yes,", {}),
        ("size,ripe,\n1.5,no\n#DIV/0!,yes", {}),
        ("size|ripe\n1.5|no\n-999.0|yes", {"delimiter": "|", "missing": "-999"}),
        ("A, b\nc\nsize,ripe\n1.5,no\n-,yes", {"skip_rows": 2, "missing": ["-"]}),
    ],
)
def test_the_same_table(read, text, options):
    data = read(text, "fruit.csv", **options)
    assert types_of(data) == {"size": "numeric", "ripe": ["no", "yes"]}
    assert (data.relation_name, rows_of(data)) == ("fruit", [[1.5, "no"], [None, "yes"]])


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["02", "inf", "null"], "numeric"),
        (["?", "?"], "numeric"),
        (["none", "-", "none"], ["none", "-"]),
        (["36 months", "60 months", "36 months"], ["36 months", "60 months"]),
        (["0-9", "10-19", "1.2.3"], ["0-9", "10-19", "1.2.3"]),
        (["'$5'", "'7\\%'"], ["$5", "7%"]),
        (["Zoe\u0308", "Zo\xeb"], ["Zo\xeb"]),
        (["'a, b'", "'it\\'s, \\\"c\\\"'", "'tis"], ["a, b", 'it\'s, "c"', "'tis"]),
        (["NA", "EU", "NA"], ["NA", "EU"]),
        (["1", "b", "a", "1.0", "c", "c"], ["1", "b", "a", "1.0", "c"]),
        (["12F", "3D", "0x1p3"], ["12F", "3D", "0x1p3"]),
        (["O'Neil", '5" disk', '"a ""b""\nc"', r'"C:\new"'], ["O'Neil", '5" disk', 'a "b"\nc', r"C:\new"]),
    ],
)
@pytest.mark.parametrize("stretch", [3, 1000])
def test_types(read, monkeypatch, cells, kind, stretch):
    monkeypatch.setattr(text_file, "STRETCH", stretch)
    data = read("x,y\n" + "".join(f"{cell},1\n" for cell in cells), "t.csv")
    assert (types_of(data)["x"], len(data)) == (kind, len(cells))


@pytest.mark.parametrize(
    ("text", "words", "types"),
    [
        ("Survey,\n\na,b\n1,2", "starts at line 3", {"a": "numeric", "b": "numeric"}),
        ("Survey, 2024\nBy:,me\na,b,c\n1,2,4", "starts at line 3", {"a": "numeric", "b": "numeric", "c": "numeric"}),
        ("Survey, 2024\na;b\n1,5;2", "starts at line 2", {"a": "numeric", "b": "numeric"}),
        (",b\n0,1", "column_1", {"column_1": "numeric", "b": "numeric"}),
        (",b\n7,1\n0,1\n3,1", "only tells the rows apart", {"b": "numeric"}),
        ("a\n2\n4\nmore", "'more' is not a number", {"a": ["2", "4", "more"]}),
        ("a\npale\nPALE", "two labels", {"a": ["pale", "PALE"]}),
    ],
)
def test_warnings(read, text, words, types):
    with pytest.warns(J48pyWarning, match=words):
        assert types_of(read(text, "t.csv")) == types


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('a,b\n"x\ny",1\n2\n', 4, "too few cells"),
        ("Survey, 2024\na,b,c\n", 2, "skip_rows=1"),
        ("a,b\n1,x\n2,y,z\n3,x\n", 3, "separator in quotes.$"),
        ('a,b\n1,"x\n2,y\n', 2, "never closed"),
        ('a,b\n1,"x" y\n', 2, "must end with one"),
        ("a,b;c\n", 1, "delimiter=','"),
        ("a,a\n", 1, "2 columns are named 'a'"),
        (b"a,b\n1,caf\xe9\n", 2, "not UTF-8"),
    ],
)
def test_errors_name_the_line(read, text, line, words):
    with pytest.raises(DataError, match=rf"t\.csv, line {line}: .*{words}"):
        read(text, "t.csv")


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("t.csv", 'a,"b;c;d"\n1,2', ["a", "b;c;d"]),
        ("t.csv", "a, cm;b, cm\n1,5;2,5\n2,5;3,5", ["a, cm", "b, cm"]),
        ("t.csv", "a|b|c,d\nx,1\ny,2", ["a|b|c", "d"]),
        ("t.csv", "a,'b, c'\n1,'x, y'", ["a", "b, c"]),
        ("t.csv", "a,b,c\n'tis,1,dogs'", ["a", "b", "c"]),
        ("t.tsv", "a (l,w,h)\tb\n1,2,3\tx", ["a (l,w,h)", "b"]),
        ("t.csv", "2019,2020,2021,kind\n5,1,3,x", ["2019", "2020", "2021", "kind"]),
    ],
)
def test_the_separator_fits_the_rows(read, name, text, names):
    assert list(types_of(read(text, name))) == names


def test_options(read):
    data = read("3,'x, y\\'s'\n1,\n3,z", "t.txt", header=False, quote="'", nominal="att1", class_attribute=0)
    assert (types_of(data), data.class_index) == ({"att1": ["3", "1"], "att2": ["x, y's", "z"]}, 0)
    for wrong in (
        {"delimiter": "ab"},
        {"quote": "`"},
        {"skip_rows": -1},
        {"header": "no"},
        {"format": "xls"},
        {"decimal_mark": ";"},
        {"date_format": "q"},
    ):
        with pytest.raises(j48py.OptionError):
            read("a", "t.csv", **wrong)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_can_be_read_twice(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=["a\n1\nx\ny\n"], daemon=True).start()
    assert rows_of(j48py.read(pipe, format="csv")) == [["1"], ["x"], ["y"]]


def test_a_test_file_takes_the_training_header(read):
    train = read("size,code,ripe\n1,7,no\n2,3,yes", "train.csv", nominal=["code"])
    with pytest.warns(J48pyWarning, match=r"'9' of 'code' \(2 rows\)"):
        test = read("code,extra,size\n3,x,5\n9,y,6\n9,z,", "test.csv", like=train)
    assert (test.header, rows_of(test)) == (train.header, [[5, "3", None], [6, None, None], [None, None, None]])
    assert rows_of(read("4,7", "test.csv", like=train.header, header=False)) == [[4, "7", None]]
    for text, words in [
        ("size,code,ripe\n1,7,maybe", "line 2: 'maybe' is not a label of the training data's class"),
        ("size,code\nbig,7", "line 2: 'big' is not a number"),
        ("size,ripe\n1,no", "no column for the training data's 'code'"),
    ]:
        with pytest.raises(DataError, match=words):
            read(text, "test.csv", like=train)
    with pytest.raises(DataError, match="line 6: 'maybe'"):
        read(HEAD.replace("yes", "maybe") + "1,no\n2,maybe", like=read(HEAD))


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=A1+1", "'=A1+1'"), ("@x", "'@x'"), ("+cmd", "'+cmd'"), ("-", "-"), ("-1.5", "-1.5"), ("=a;b", "\"'=a;b'\"")],
)
def test_no_cell_is_a_formula(text, cell):
    assert csv_cell(text) == cell


@pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
@given(st.lists(TEXTS.filter(bool), min_size=1, max_size=6, unique=True), st.floats(), st.sampled_from(["csv", "tsv"]))
def test_reading_gives_what_was_written(tmp_path, labels, number, suffix):
    attributes = [Attribute(labels[0], "nominal", labels), Attribute("a number; or, not")]
    data = Instances(attributes, [[code, number] for code in range(len(labels))])
    j48py.write(data, tmp_path / f"t.{suffix}")
    again = j48py.read(tmp_path / f"t.{suffix}", nominal=0)
    assert (types_of(again), rows_of(again)) == (types_of(data), rows_of(data))


def test_losing_weights_is_refused(tmp_path):
    with pytest.raises(DataError, match="weights"):
        j48py.write(j48py.example("weather").with_weights(np.arange(14)), tmp_path / "t.csv")


def test_c45(read, tmp_path):
    (tmp_path / "t.data").write_text("1.5, 17, dark red, yes. | remark\n\n?,x,pale,no\n")
    data = read("no, yes. | classes\n\nsize: continuous.\nid: ignore.\ntone: pale,\n dark red.\n", "t.names")
    assert types_of(data) == {"size": "numeric", "tone": ["pale", "dark red"], "Class": ["no", "yes"]}
    assert rows_of(data) == [[1.5, "dark red", "yes"], [None, "pale", "no"]]
    names = "size.\nsize: continuous.\nid: label.\ntone: pale, dark red.\nripe: no, yes."
    assert read(names, "t.names").class_index == 0
    with pytest.raises(DataError, match=r"t\.data, line 3: 'pale' is not a label"):
        read(names.replace("pale", "light"), "t.names")


def test_c45_rows_by_their_own_name(read, tmp_path):
    (tmp_path / "t.names").write_text(
        "no, yes. a\\:b: continuous. tone: discrete 9.\ntown: Ash\\, Kent\n, St. Ives, \\?."
    )
    data = read("|1x3\n1,pale,Ash\\, Kent,yes.\n2,dark,\\?,no.", "t.test")
    towns = ["Ash, Kent", "St. Ives", "?"]
    assert types_of(data) == {"a:b": "numeric", "tone": ["pale", "dark"], "town": towns, "Class": ["no", "yes"]}
    assert rows_of(data) == [[1, "pale", "Ash, Kent", "yes"], [2, "dark", "?", "no"]]
    assert rows_of(read("1,x", "alone.data", header=False)) == [[1, "x"]]


def test_a_weka_models_blanks_are_matched(read):
    like = j48py.Header([Attribute("\ufeffsize"), Attribute(" tone", "nominal", ["pale", " pale", " dark\xa0", " ?"])])
    data = read("size,Tone\n1,pale\n2, pale\n3,dark\n4, ?", "t.csv", like=like)
    assert data.values.tolist() == [[1, 0], [2, 1], [3, 2], [4, 3]]


def test_a_column_that_the_model_does_not_use_may_hold_anything(read):
    train = read("size,age,tone,ripe\n" + "1,5,pale,no\n2,5,pale,yes\n" * 3, "train.csv")
    model = j48py.J48().build_classifier(train)
    test = read("size,age,tone\n2,old,red\n1,7,red", "t.csv", like=model)
    assert rows_of(test) == [[2, "old", "red", None], [1, "7", "red", None]]
    assert model.predict(test).tolist() == ["yes", "no"]
    with pytest.raises(DataError, match="line 2: 'big' is not a number"):
        read("size,age\nbig,1", "t.csv", like=model)


@pytest.mark.filterwarnings("ignore:.*title above it")
@pytest.mark.parametrize(
    ("text", "options", "names", "first"),
    [
        ("# made by hand, in May\nsize,ripe\n1,no\n2,yes", {}, ["size", "ripe"], [1, "no"]),
        ("#a,b,c\n\n#d;e\nsize,ripe\n1,no\n2,yes", {}, ["size", "ripe"], [1, "no"]),
        ("# made by hand, in May\ntone,ripe\npale,no\nred,yes", {}, ["tone", "ripe"], ["pale", "no"]),
        ("# a,b,c\ntone,ripe\npale,no\nred,yes", {}, ["tone", "ripe"], ["pale", "no"]),
        ("# by hand, in May\n1,no\n2,yes", {"header": False}, ["att1", "att2"], [1, "no"]),
        ("# a note, too\n# size,weight\n1,5\n2,6", {}, ["# size", "weight"], [1, 5]),
        ("#,ripe\n1,no\n2,yes", {}, ["#", "ripe"], [1, "no"]),
        ("#hex,tone\n#f00,red\nnone,clear", {}, ["#hex", "tone"], ["#f00", "red"]),
        ("# a,b\np,q\nr,s", {"header": True}, ["# a", "b"], ["p", "q"]),
        ("# a,b\np,q\nr,s", {"skip_rows": 1}, ["p", "q"], ["r", "s"]),
    ],
)
def test_comments_above_the_header(read, text, options, names, first):
    data = read(text, "t.csv", **options)
    assert (list(data.header.indices), rows_of(data)[0]) == (names, first)


def test_a_comment_that_could_be_the_header_is_asked_about(read):
    with pytest.raises(DataError, match="skip_rows=1 for a comment, or header=True"):
        read("# a,b\np,q\nr,s", "t.csv")
