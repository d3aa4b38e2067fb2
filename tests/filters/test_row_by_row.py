"""Java's way of feeding a filter. Which filters know their format, and which pass rows at once, is from Weka."""

import pytest

import j48py
from j48py.core.errors import NotBuiltError
from j48py.filters import Normalize, make_filter

AT_ONCE = ["Remove -R 2", "Reorder -R 2,5", "NominalToBinary", "unsupervised.attribute.NominalToBinary"]
KNOWN_FORMAT = [
    *AT_ONCE,
    "Normalize",
    "Standardize",
    "ReplaceMissingValues",
    "Randomize",
    "RemoveWithValues -C 2 -S 70",
]
KNOWN_FORMAT += ["supervised.instance.Resample", "SpreadSubsample", "SMOTE", "RemovePercentage"]


@pytest.mark.parametrize("name", [*KNOWN_FORMAT, "unsupervised.attribute.Discretize", "RemoveUseless", "MultiFilter"])
def test_rows_one_by_one_come_out_as_from_apply(name):
    data, whole, fed = j48py.example("weather.numeric"), make_filter(name), make_filter(name)
    expected = whole.apply(data)
    assert fed.set_input_format(data) == (name in KNOWN_FORMAT)
    if name in KNOWN_FORMAT:
        assert fed.get_output_format().header == expected.header
    else:
        with pytest.raises(NotBuiltError, match="batch_finished"):
            fed.get_output_format()
    assert {fed.input(row) for row in data} == {name in AT_ONCE}
    assert fed.batch_finished()
    assert (fed.num_pending_output(), str(fed.output_peek())) == (len(expected), str(expected[0]))
    assert list(map(str, iter(fed.output, None))) == list(map(str, expected))
    assert fed.input(data[0])
    assert str(fed.output()) == str(whole.apply(data[0])[0])


def test_a_row_needs_a_format_or_earlier_rows():
    data, normalize = j48py.example("iris"), Normalize()
    with pytest.raises(NotBuiltError, match="set_input_format"):
        normalize.input(data[0])
    first = normalize.apply(data)[0]
    assert normalize.input(data[0])
    assert str(normalize.output()) == str(first)
