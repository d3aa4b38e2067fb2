"""Numbers, dates and totals as spreadsheets save them."""

import ast
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, DataError, Instances, J48pyWarning
from j48py.data.dates import parse_date
from tests.data.cells import rows_of, types_of

MEASURED = [f"{size / 7:.2f}" for size in range(30)]


def table(cells, separator=","):
    return f"x{separator}y\n" + "".join(f'"{cell}"{separator}no\n' for cell in cells)


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (",", ["950", "1,200", "1,234,567.5"], [950, 1200, 1234567.5]),
        (",", ["1,200", "12,34,567"], [1200, 1234567]),
        (",", ["1.200", "12.500"], [1.2, 12.5]),
        (",", ["1,5", "1.200"], [1.5, 1200]),
        ("\t", ["1.200", "12.500"], [1.2, 12.5]),
        (";", ["1,200", "2"], [1.2, 2]),
        (";", ["1.200", "0.125"], [1.2, 0.125]),
        (";", ["1.200", "1.200.000"], [1200, 1200000]),
        (";", ["1\xa0234,5 €", "7 €", "-"], [1234.5, 7, None]),
        (",", ["$5", "-$1,200.50", "($3)", "4", "N/a"], [5, -1200.5, -3, 4, None]),
        (",", ["12.5%", "7 %"], [12.5, 7]),
        (",", ["−1", "2-", "３", "1'000", "5."], [-1, -2, 3, 1000, 5]),
        (",", ["1.5 kg", "2 kg", "4 kg", "0"], [1.5, 2, 4, 0]),
    ],
)
def test_numbers(read, separator, cells, values):
    assert [row[0] for row in rows_of(read(table(cells, separator), "t.csv"))] == values


@pytest.mark.parametrize(("other", "values"), [("2,5", [1200, 2.5]), ("2.5", [1.2, 2.5])])
def test_another_column_settles_the_mark(read, other, values):
    assert read(f"x;y\n1.200;{other}", "t.csv").values.tolist() == [values]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "NaT", "2024-02-01T10:30Z"],
        ["2024-01-31 00:00:00 UTC", "NA", "2024-02-01 11:30+01:00"],
        ["31/01/2024", "null", "1/2/2024 10:30"],
        ["1/31/24", "-", "2/1/24 10:30 AM"],
        ["31.01.2024", "", "01.02.2024 10:30:00"],
        ["2024/01/31", "n/a", "2024/2/1 10:30"],
        ["Jan 31, 2024", "?", "1-Feb-24 10:30"],
    ],
)
def test_dates(read, cells):
    data = read(table(cells), "t.csv")
    assert types_of(data)["x"] == "date"
    assert [row[0] for row in rows_of(data)] == [1706659200000, None, 1706783400000]


def test_a_test_file_keeps_the_order_of_day_and_month(read):
    train = read(table(["1/2/2024", "1/31/2024"]), "train.csv")
    assert read(table(["3/4/2024"]), "t.csv", like=train).values[0, 0] == parse_date("2024-03-04")
    with pytest.raises(DataError, match="line 3: '31/1/2024' is not a date"):
        read(table(["3/4/2024", "31/1/2024"]), "t.csv", like=train)


@pytest.mark.parametrize(
    ("text", "line", "words", "ways_out"),
    [
        (table(["950", "1.200"], ";"), 3, "could be 1.2 or 1200", 3),
        ("x\ty\n1,200\tno", 2, "could be 1.2 or 1200", 3),
        (table([*MEASURED, "abuot 3", "<1"]), 32, "'abuot 3' is not a number", 2),
        (table([*MEASURED, "3 million"]), 32, "'3 million' is not a number", 2),
        (table([*MEASURED, "1,5"]), 32, "'1,5' does not have '.'", 1),
        (table(["1.5kg", "2kg", "300 g"]), 4, "one unit", 1),
        (table(["1", "2"] * 9 + ["two"]), 20, "'two' is not a number", 2),
        (table(["2024-01-31", "2024-02-30", "2024-03-01"]), 3, "'2024-02-30' is not a date", 2),
        (table(["01/01/2024", "01/02/2024"]), 3, "day first, or the month", 3),
        ("x;y\n1,5;no\n2.5;no", 3, "decimal mark", 1),
        (table(["$1", "€2"]), 3, "one unit", 1),
        (table(["5%", "0.05"]), 3, "one unit", 1),
        ("1.5,no\n2,yes", 1, "looks like data", 2),
        ("red,no\nred,yes\npale,no", 1, "looks like data", 2),
        ("x,n,y\na,1,no\nb,2,no\nTotal,7,no", 4, "does not add up", 1),
        ("Sizes,,More,\na,b,c,d\n" + "1.5,2,3,no\n2,2,3,no\n3,2,3,no\n", 2, "'a' is not a number", 3),
    ],
)
@pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
def test_a_doubt_is_an_error_whose_advice_works(read, text, line, words, ways_out):
    with pytest.raises(DataError, match=rf"t\.csv, line {line}: .*{words}") as refusal:
        read(text, "t.csv")
    advice = re.findall(r"(\w+)=(\[.*?\]|'.*?'|\w+)", str(refusal.value))
    assert len(advice) == ways_out
    for name, value in advice:
        assert len(read(text, "t.csv", **{name: ast.literal_eval(value)}))


@pytest.mark.parametrize(
    "ending", ["Total,12,", "TOTAL:,$12,3 rows", "Grand Total,,", ",12,", "Sum,12,\nAverage,3,", "All fruit,12,\n,,"]
)
@pytest.mark.parametrize("first", ["abcd", "1234"])
def test_totals_are_left_out(read, ending, first):
    text = "x,n,y\n" + "".join(f"{name},{n},no\n" for name, n in zip(first, [2, 2, 4, 4], strict=True))
    plain = read(text, "t.csv")
    for like in None, plain:
        with pytest.warns(J48pyWarning, match="totals, left out"):
            data = read(text + ending.replace("3 rows", "" if like else "3 rows"), "t.csv", like=like)
        assert (data.header, rows_of(data)) == (plain.header, rows_of(plain))


@pytest.mark.parametrize("text", ["y,n\npoor,1\ngood,9\nfair,2\naverage,5", "y,n\nTotal,1\nShell,1\nTotal,2"])
def test_a_label_like_a_caption_is_data(read, text):
    assert len(read(text, "t.csv")) == text.count("\n")


ODD_LABELS = st.sampled_from(["$5", "1,5", "1.200", "7%", "Total", "abuot", "1/2/2024", "a|b", "'x", *MEASURED[1:7]])


@pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
@given(st.lists(ODD_LABELS, min_size=1, max_size=12, unique=True), st.sampled_from(["n", "5"]))
def test_labels_that_look_like_something_else_are_read_back(tmp_path, labels, name):
    attributes = [Attribute("x", "nominal", labels), Attribute(name)]
    data = Instances(attributes, np.column_stack([np.arange(len(labels)), np.full(len(labels), 1.125)]))
    j48py.write(data, tmp_path / "t.csv")
    again = j48py.read(tmp_path / "t.csv")
    if again.attribute("x").is_nominal:
        assert rows_of(again) == rows_of(data)
    else:
        assert rows_of(again) == [[float(label), 1.125] for label in labels]


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (",", [" $ 1,200.00 ", " $ -   ", " $   (5.00)"], [1200, 0, -5]),
        (";", ["5,5 zł", "1 200,00 zł", "- zł"], [5.5, 1200, 0]),
        (";", ["kr. 5,5", "kr. 1.200"], [5.5, 1200]),
    ],
)
def test_money_as_accountants_show_it(read, separator, cells, values):
    assert read(table(cells, separator), "t.csv").values[:, 0].tolist() == values


def test_a_few_different_strays_are_refused_in_a_short_column_too(read):
    with pytest.raises(DataError, match="line 32: 'tbd' is not a number"):
        read(table([*MEASURED, "tbd", "ask", "lost", "late"]), "t.csv")


def test_a_second_header_is_named(read):
    with pytest.raises(DataError, match="line 32: the header comes again"):
        read(table(MEASURED) * 2, "t.csv")


KENT, FIFE = "Ash,1,10\nElm,2,30\n", "Oak,4,5\nAsh,8,5\n"


@pytest.mark.filterwarnings("ignore:.*last row")
@pytest.mark.parametrize(
    "rows",
    [
        f"Total,15,50\n{KENT}{FIFE}",
        f"{KENT}Subtotal,3,40\n{FIFE}Subtotal,12,10\n",
        f"{KENT}Kent Total,3,40\n{FIFE}Fife Total,12,10\nGrand Total,15,50\n",
        f"{KENT}Subtotal,3,40\n{FIFE}Subtotal,12,10\nTotal,15,50\n",
    ],
)
def test_totals_are_left_out_wherever_they_stand(read, rows):
    with pytest.warns(J48pyWarning, match="totals"):
        data = read("town,size,price\n" + rows, "t.csv")
    assert rows_of(data) == [["Ash", 1, 10], ["Elm", 2, 30], ["Oak", 4, 5], ["Ash", 8, 5]]
    assert data.attribute(0).values == ("Ash", "Elm", "Oak")


def test_a_total_that_is_data_stays_and_is_written_so(read, tmp_path):
    assert len(read(f"firm,size,price\n{KENT}Total,3,7\n{FIFE}", "t.csv")) == 5
    data = read(f"firm,size,price\n{KENT}Total,3,40\n{FIFE}", "t.csv", nominal=["firm"])
    j48py.write(data, tmp_path / "again.csv")
    assert len(data) == len(j48py.read(tmp_path / "again.csv")) == 5


def test_the_row_names_of_r_have_no_cell_in_the_header(read):
    with pytest.warns(J48pyWarning, match="first column"):
        data = read('"size"\t"ripe"\n"1"\t5\t"no"\n"2"\t7\t"no"\n"3"\t6\t"yes"\n', "t.tsv")
    assert rows_of(data) == [[5, "no"], [7, "no"], [6, "yes"]]


def test_notes_that_a_spreadsheet_has_padded_are_a_title(read):
    with pytest.warns(J48pyWarning, match="starts at line 5"):
        data = read("Survey,,\nBy:,Ann,\nDate:,2024-01-31,\n,,\nsize,tone,ripe\n1,pale,no\n2,dark,yes\n", "t.csv")
    assert rows_of(data) == [[1, "pale", "no"], [2, "dark", "yes"]]
