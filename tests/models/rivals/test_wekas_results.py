"""The rivals give Weka 3.9.6's models and figures, and take its option strings.

Each entry of weka.txt has the table, the scheme, Weka's cross-validated MAE and RMSE, and then Weka's text.
"""

import re
import signal
from pathlib import Path

import pytest

import j48py
from j48py.models.registry import SCHEMES
from tests.models.rivals.cases import built, table
from tests.tables import make_table

ENTRIES = [each.split("\n", 1) for each in Path(__file__).with_name("weka.txt").read_text("utf-8").split("##### ")[1:]]
every_entry = pytest.mark.parametrize(("title", "text"), ENTRIES, ids=[title for title, _ in ENTRIES])
WEIGHT = re.compile(r"-?\d+\.\d{9,}(?:E-\d+)?")
EXPLORER = [
    "weka.classifiers.rules.OneR -B 6",
    "weka.classifiers.rules.JRip -F 3 -N 2.0 -O 2 -S 1",
    'weka.classifiers.rules.DecisionTable -X 1 -S "weka.attributeSelection.BestFirst -D 1 -N 5"',
    'weka.classifiers.lazy.IBk -K 1 -W 0 -A "weka.core.neighboursearch.LinearNNSearch -A '
    '\\"weka.core.EuclideanDistance -R first-last\\""',
    "weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4",
    "weka.classifiers.functions.SMO -C 1.0 -L 0.001 -P 1.0E-12 -N 0 -V -1 -W 1 "
    '-K "weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007" '
    '-calibrator "weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4"',
    "weka.classifiers.functions.MultilayerPerceptron -L 0.3 -M 0.2 -N 500 -V 0 -S 0 -E 20 -H a",
]


@every_entry
def test_text_is_wekas(title, text):
    name, scheme, _ = title.split(" | ")
    ours, theirs = str(built(scheme, table(name))).rstrip("\n"), text.rstrip("\n")
    if scheme.startswith("MultilayerPerceptron"):  # Java's exp differs in the last bit
        assert [*map(float, WEIGHT.findall(ours))] == pytest.approx([*map(float, WEIGHT.findall(theirs))], rel=1e-9)
        ours, theirs = WEIGHT.sub("", ours), WEIGHT.sub("", theirs)
    assert ours == theirs


@every_entry
@pytest.mark.large
def test_cross_validated_errors_are_wekas(title, text):
    name, scheme, errors = title.split(" | ")
    result = j48py.cross_validate(j48py.make_scheme(scheme), table(name))
    found = [result.mean_absolute_error, result.root_mean_squared_error]
    assert found == pytest.approx([*map(float, errors.split())], abs=6e-5)


@pytest.mark.parametrize("copied", EXPLORER, ids=lambda copied: copied.split()[0])
def test_the_explorers_string_is_the_default(copied):
    scheme = j48py.make_scheme(copied)
    assert SCHEMES.specification(scheme) == SCHEMES.specification(type(scheme)()) == copied


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("JRip -D", "lacks Weka's -D"),
        ("DecisionTable -I", "lacks Weka's -I"),
        ("DecisionTable -E auc", "must be one of"),
        ("DecisionTable -S Ranker", "BestFirst or GreedyStepwise"),
        ("IBk -A weka.core.neighboursearch.KDTree", "LinearNNSearch"),
        ('IBk -A "LinearNNSearch -A \\"weka.core.EuclideanDistance -D\\""', "LinearNNSearch"),
        ('IBk -A "LinearNNSearch -A \\"weka.core.EuclideanDistance -R 1-2\\""', "LinearNNSearch"),
        ("Logistic -C", "lacks Weka's -C"),
        ("SMO -K weka.classifiers.functions.supportVector.Puk", "nearest is RBFKernel"),
        ("SMO -calibrator J48", "no calibrator 'J48'"),
        ("MultilayerPerceptron -L 2", "at most 1"),
        ("MultilayerPerceptron -L 0", "above 0"),
        ("MultilayerPerceptron -H 3,0", "list of sizes"),
    ],
)
def test_what_is_lacking_is_refused(scheme, message):
    with pytest.raises(j48py.OptionError, match=message):
        j48py.make_scheme(scheme)


@pytest.mark.large
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
@pytest.mark.parametrize("scheme", ["SMO -C 1e9 -N 2", "MultilayerPerceptron -N 1000000000"])
def test_an_endless_fit_stops_at_a_signal(scheme):
    data, before = make_table(500, classes=2), signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    model = j48py.make_scheme(scheme)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            model.build_classifier(data)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert not model.is_built
