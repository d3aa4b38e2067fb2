import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from j48py.core.numbers import column, fixed, half_up, java_double, two_decimals


@pytest.mark.parametrize(
    ("x", "decimals", "weka"),
    [
        (0.125, 2, "0.13"),
        (1.005, 2, "1"),
        (2.5, 0, "3"),
        (100.0, 0, "100"),
        (5e-7, 6, "0.000001"),
        (-0.00001, 4, "-0"),
        (1e12 + 0.1, 6, "1000000000000.1"),
        (1e22, 2, "10000000000000000000000"),
        (math.nan, 2, "NaN"),
        (-math.inf, 2, "-Infinity"),
    ],
)
def test_fixed(x, decimals, weka):
    assert fixed(x, decimals) == weka


@given(st.floats(-1e6, 1e6) | st.integers(-(10**6), 10**6).map(lambda n: n / 1024), st.integers(0, 8))
def test_fixed_is_the_nearest_decimal(x, decimals):
    assert abs(Fraction(fixed(x, decimals)) - Fraction(x)) <= Fraction(50001, 100000) / 10**decimals


def test_column_lines_points_up_unless_it_cannot():
    assert [column(x, 8, 2) for x in (1.5, 12, math.nan, 1234567.0)] == ["    1.5 ", "   12   ", "  NaN   ", "1234567"]


def test_half_up_rounds_the_shortest_digits():
    assert [half_up(x, 3) for x in (0.1235, -0.0001, 1)] == ["0.124", "-0.000", "1.000"]


def test_java_double():
    numbers = (0, 3, 1e-3, 9.999e-4, 1e7, 12345678.9, -1e-300)
    assert " ".join(map(java_double, numbers)) == "0.0 3.0 0.001 9.999E-4 1.0E7 1.23456789E7 -1.0E-300"


@given(st.floats(allow_nan=False))
def test_java_double_reads_back(x):
    assert float(java_double(x)) == x


def test_leaf_weights():
    assert [two_decimals(x) for x in (3, 0.125, 2.994, 1e7)] == ["3.0", "0.13", "2.99", "1.0E7"]
