import gzip
import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, DataError, Instances
from j48py.data import limits, text_file
from tests.data.cells import rows_of, types_of

HEAD = "@relation demo\n@attribute size numeric\n@attribute ripe {no,yes}\n@data\n"


def one_column(kind, *cells):
    return f"@relation demo\n@attribute x {kind}\n@data\n" + "\n".join(cells)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 no\r2\t,,yes,\r\n,,,\n% remark\n3,no%glued", [[1, "no"], [2, "yes"], [3, "no"]]),
        ("'1.5',\"yes\"\n?,?\nNA,no\n-Inf,no", [[1.5, "yes"], [None, None], [None, "no"], [-math.inf, "no"]]),
        (",no\n1,\n2,,{3}", [[None, "no"], [1, None], [2, None]]),
        ("{}\n{1 yes}\n{0 ?, '1' no}", [[0, "no"], [0, "yes"], [None, "no"]]),
        ("", []),
    ],
)
def test_rows(read, text, rows):
    assert rows_of(read(HEAD + text)) == rows


def test_weights(read):
    assert read(HEAD + "1,no,{2}\n2,yes {.25}\n3,no\n{0 4},{0}\n{} {'3'}").weights.tolist() == [2, 0.25, 1, 0, 3]


def test_header_forms(read):
    data = read(
        b"\xef\xbb\xbf% caf\xe9\n@RELATION my data\n@Attribute a REAL[0,1]\n@attribute 'b c' integer [0, 8]\n"
        b"@attribute d{x y, % more\n 'z,'} {2}\n@attribute e string\n@attribute f {}\n@data {0 1}"
    )
    assert types_of(data) == {"a": "numeric", "b c": "numeric", "d": ["x", "y", "z,"], "e": "string", "f": []}
    assert (data.relation_name, data.attributes[2].weight) == ("my data", 2)
    assert rows_of(data) == [[1, 0, "x", "", None]]


def test_quotes_and_escapes(read):
    cells = {"O'Neil": "O'Neil", r"'a\tb\'\101\u0041'": "a\tb'Au0041", r"a\n": r"a\n", "'?'": "?", "'a\\\nb'": "a\nb"}
    assert rows_of(read(one_column("string", *cells))) == [[text] for text in cells.values()]


def test_javas_numbers(read):
    cells = {"1.": 1, "+.5": 0.5, "007": 7, "4E-2": 0.04, "2.5F": 2.5, "0x1p3": 8, "1e999": math.inf, "NaN": None}
    assert rows_of(read(one_column("numeric", *cells))) == [[number] for number in cells.values()]


@pytest.mark.parametrize("cell", ["1_000", "0x10", "1e", "1/2", "''", "٣", "'?'", ".", "-", "1e+", "1.2.3"])
def test_not_numbers(read, cell):
    with pytest.raises(DataError, match=r"line 4: .* is not a number, and 'x' is numeric"):
        read(one_column("numeric", cell))


@pytest.mark.large
def test_numbers_are_the_nearest_floats(read):
    rng = np.random.default_rng(0)
    numbers = (rng.normal(size=3000) * 10.0 ** rng.integers(-130, 130, 3000)).tolist() + rng.random(3000).tolist()
    cells = [form.format(x) for x in numbers for form in ("{!r}", "{:.18e}", "{:.25f}", "{:.6g}")]
    with localcontext(prec=400):
        halves = [(Decimal(x) + Decimal(math.nextafter(x, 0))) / 2 for x in numbers]
    cells += [f"{half:.{digits}e}" for half in halves for digits in (17, 18, 19, 30, 380)]
    cells += [str(2**power + step) for power in range(52, 66) for step in (-1, 1, 2, 3, 2 ** (power - 52) // 2)]
    cells += ["-0", "0e999", "0." + "0" * 400 + "1", "4.9e-324", "1e23", "1e" + "9" * 30]
    assert read(one_column("real", *cells)).values.tobytes() == np.array([float(cell) for cell in cells]).tobytes()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "1,no\n2\nyes", 6, "too few values.*'ripe'"),
        (HEAD + "1,no,3", 5, "too many values.*quotes"),
        (HEAD + "1,no\n%\n2,Yes", 7, "'Yes' is not a label of 'ripe' {no, yes}"),
        (HEAD + "1,'no\n2,yes'", 5, "never closed"),
        (HEAD + "{1 yes,0 2}", 5, "indices"),
        (HEAD + "{2 1}", 5, "indices"),
        (HEAD + "{0 1", 5, "braces"),
        *((HEAD + f"1,no,{{{weight}}}", 5, "weight") for weight in ("-1", "NaN", "Infinity", "x")),
        ("@relation r\n@attribute size numeric", 2, "ends before @data"),
        ("# remark\n@relation r", 1, "expected @relation"),
        ("@relation r\n@attribute a real\n@attribute a real\n@data", 3, "already an attribute 'a'"),
        ("@relation r\n@attribute a {x,x}\n@data", 2, "'x' is a label"),
        ("@relation r\n@attribute a {x,\ny\n@data", 2, "no closing"),
        ("@relation r\n@attribute a b real\n@data", 2, "not a type"),
        ("@relation r\n@attribute a relational", 2, "relational"),
        ("@relation r\n@attribute a date yyyy-qq", 2, "the letter 'q'"),
        (one_column("date yyyy-MM-dd", "2023-02-29"), 4, "not a date"),
        (one_column("string", "café").encode("cp1252"), 4, "not UTF-8.*encoding='cp1252'"),
        (HEAD.encode("utf-16"), 1, "not UTF-8"),
    ],
)
def test_errors_name_the_line(read, text, line, words):
    with pytest.raises(DataError, match=rf"demo\.arff, line {line}: .*{words}") as caught:
        read(text)
    assert caught.value.line == line


def test_encoding_and_gzip(read):
    packed = gzip.compress(one_column("{café,cafè}", "cafè").encode("utf-16"))
    assert rows_of(read(packed, "demo.ARFF.GZ", encoding="utf-16")) == [["cafè"]]
    with pytest.raises(DataError, match="cannot be read"):
        read(packed[:-20], "cut.arff.gz", encoding="utf-16")


def test_a_row_reads_the_same_wherever_it_stands(read):
    """Only the first takes the long way through the scanner."""
    head = "@relation r\n@attribute n real\n@attribute a {x,'?','\\\\','\\'',long-label}\n@data\n"
    rows = [
        "1,x",
        "?,'x'",
        "-2 , '?' ",
        "3,?",
        "NA,\\",
        "'4','\\''",
        "5d,long-label % remark",
        ",x",
        "6,x,{2}",
        "{0 7}",
    ]
    alone = [read(head + row) for row in rows]
    data = read(head + "".join(f"1,x\n{row}\n" for row in rows * 3))[1::2]
    assert rows_of(data) == [rows_of(each)[0] for each in alone] * 3
    assert data.weights.tolist() == [each.weights[0] for each in alone] * 3


def test_refusals_before_reading(read, tmp_path):
    with pytest.raises(DataError, match="format='csv'"):
        read("a,b", "demo.doc")
    with pytest.raises(DataError, match=r"none\.arff: cannot be read"):
        j48py.read(tmp_path / "none.arff")
    with pytest.raises(j48py.OptionError, match="no text encoding"):
        read(HEAD, encoding="zip")
    with pytest.raises(DataError, match="weather, "):
        j48py.example("wether")


def test_stretches_do_not_show(read, monkeypatch):
    monkeypatch.setattr(text_file, "STRETCH", 7)
    monkeypatch.setattr(text_file, "BLOCK", 2)
    text = HEAD + "".join(f"{number},yes\n\n" for number in range(30))
    assert rows_of(read(text)) == [[number, "yes"] for number in range(30)]
    with pytest.raises(DataError, match="line 65"):
        read(text + "x,no")


def test_many_labels(read):
    labels = [f"{'long ' * (number % 3)}{number}" for number in range(700)]
    quoted = [f'"{label}"' for label in labels]
    assert read(one_column("{" + ",".join(quoted) + "}", *quoted * 2)).values.ravel().tolist() == [*range(700)] * 2


@pytest.mark.large
def test_limits(read, monkeypatch):
    monkeypatch.setenv("J48PY_MAX_GB", "4")
    wide = "@relation r\n" + "".join(f"@attribute a{number} real\n" for number in range(20_000)) + "@data\n"
    with pytest.raises(DataError, match=r"20,000 attributes need .* GB, and the limit is 4 GB"):
        read(wide + "{}\n" * 300_000)
    assert len(read(wide + "%\n" * 300_000 + "{}")) == 1
    monkeypatch.setenv("J48PY_MAX_GB", "0.04")
    with pytest.raises(DataError, match="text is longer than the limit"):
        read(gzip.compress((HEAD + "%\n" * 4_000_000).encode()), "demo.arff.gz")
    monkeypatch.setattr(limits, "MAX_LINE", 1000)
    with pytest.raises(DataError, match="line 5: a line is longer"):
        read(HEAD + "1" * 2_000_000)


def test_written_text(read, tmp_path):
    text = (
        "@relation 'my data'\n\n@attribute size numeric {2}\n@attribute ripe {no,'it\\'s','?','\\001'}\n"
        "@attribute day date d/M/yyyy\n\n@data\n3,'it\\'s',9/12/1965\n1e-07,?,?,{0.5}\n{1 '?'}\n"
    )
    j48py.write(read(text), tmp_path / "out.arff")
    assert (tmp_path / "out.arff").read_text() == text


TEXTS = st.text(st.one_of(st.sampled_from("?'\"\\%,{} \n\r\t\0\x1e17"), st.characters(codec="utf-8")), max_size=9)


@st.composite
def any_table(draw):
    attributes, columns, count = [], [], draw(st.integers(0, 5))
    for name in draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(["numeric", "nominal", "string", "date"]))
        labels = draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True)) if kind in ("nominal", "string") else ()
        pattern = draw(st.sampled_from(["yyyy-MM-dd'T'HH:mm:ss", "d MMM yy"]))
        cells = st.integers(0, len(labels) - 1) if labels else st.integers(-(10**13), 10**14)
        cells = st.floats() if kind == "numeric" else cells | st.just(math.nan)
        attributes.append(Attribute(name, kind, labels, pattern))
        columns.append(draw(st.lists(cells, min_size=count, max_size=count)))
    weights = draw(st.lists(st.just(1) | st.floats(0, 1e9), min_size=count, max_size=count))
    data = Instances(attributes, np.array(columns).T, weights)
    data.sparse = np.array(draw(st.lists(st.booleans(), min_size=count, max_size=count)), bool)
    return data


@given(any_table(), st.sampled_from(["out.arff", "out.arff.gz"]))
def test_reading_gives_what_was_written(tmp_path, data, name):
    j48py.write(data, tmp_path / name)
    again = j48py.read(tmp_path / name)
    assert (types_of(again), rows_of(again)) == (types_of(data), rows_of(data))
    assert again.weights.tolist() == data.weights.tolist()


@pytest.mark.parametrize(
    ("name", "shape"), [("weather", (14, 5)), ("weather.numeric", (14, 5)), ("iris", (150, 5)), ("diabetes", (442, 11))]
)
def test_examples(name, shape):
    assert j48py.example(name).values.shape == shape
