"""ZeroR, DecisionStump, the wrappers and the Bayes classifiers print what Weka 3.9.6 prints.

Each file in companion_texts holds the name of the data, the scheme, and then Weka's text.
"""

import re
from pathlib import Path

import pytest

import j48py
from j48py.models.registry import SCHEMES
from tests.tables import make_table

TEXTS = sorted((Path(__file__).parent / "companion_texts").glob("*.txt"))
LONG_NUMBER = re.compile(r"-?\d+\.\d{13,}(?!\d|E)")
SEARCH = "weka.classifiers.bayes.net.search.local"
ESTIMATOR = "weka.classifiers.bayes.net.estimate.SimpleEstimator"


def table(name):
    if name.startswith("weighted"):
        return make_table(rows=60, classes=0 if name.endswith("numeric") else 3, missing=0.15, weights=True, seed=4)
    return j48py.example(name)


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.stem)
def test_text_is_wekas(path):
    name, scheme, expected = path.read_text("utf-8").split("\n", 2)
    text = str(j48py.make_scheme(scheme).build_classifier(table(name)))
    if "LogScore" in expected:  # logarithms differ in their last bit from one machine to another
        text, expected = (LONG_NUMBER.sub(lambda found: f"{float(found[0]):.9f}", each) for each in (text, expected))
    assert text == expected


@pytest.mark.parametrize(
    ("given", "listed"),
    [
        (
            "Bagging -batch-size 5 -- -M 3",
            "-P 100 -S 1 -num-slots 1 -I 10 -W weka.classifiers.trees.REPTree -batch-size 5 "
            "-- -M 3 -V 0.001 -N 3 -S 1 -L -1 -I 0.0",
        ),
        ("AdaBoostM1 -I 2 -batch-size 5", "-P 100 -S 1 -I 2 -W weka.classifiers.trees.DecisionStump -batch-size 5"),
        ("AdaBoostM1 -I 1 -Q -P 90", "-Q -P 90 -S 1 -I 1 -W weka.classifiers.trees.DecisionStump"),
        (
            "FilteredClassifier",
            '-F "weka.filters.supervised.attribute.Discretize -R first-last -precision 6" -S 1 '
            "-W weka.classifiers.trees.J48 -- -C 0.25 -M 2",
        ),
        ("NaiveBayes -D -num-decimal-places 4", "-num-decimal-places 4 -D"),
        ("BayesNet -D", f"-D -Q {SEARCH}.K2 -- -P 1 -S BAYES -E {ESTIMATOR} -- -A 0.5"),
        ("BayesNet -Q K2", f"-Q {SEARCH}.K2 -- -P 100000 -S BAYES -E {ESTIMATOR} -- -A 0.5"),
        ("BayesNet -Q TAN -- -E SimpleEstimator -- -A 1", f"-Q {SEARCH}.TAN -- -S BAYES -E {ESTIMATOR} -- -A 1.0"),
    ],
)
def test_options_are_listed_as_in_weka(given, listed):
    specification = SCHEMES.specification(j48py.make_scheme(given))
    assert specification.partition(" ")[2] == listed
    assert SCHEMES.specification(j48py.make_scheme(specification)) == specification


def test_options_nest():
    model = j48py.make_scheme('Bagging -I 2 -W FilteredClassifier -- -F "Remove -R 1" -W BayesNet -- -Q K2 -- -P 2')
    assert model.classifier.classifier.search_algorithm.max_nr_of_parents == 2
    assert j48py.make_scheme(SCHEMES.specification(model)).get_options() == model.get_options()


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("Bagging -W weka.classifiers.trees.Id3", "Id3.* nearest is J48"),
        ("NaiveBayes -K -D", "Remove one"),
        (f"BayesNet -Q {SEARCH}.HillClimber", "HillClimber.* nearest is K2"),
        ("BayesNet -Q K2 -- -S MDL", "'BAYES', not 'MDL'"),
        ("BayesNet -Q K2 -- -R", "K2 lacks Weka's -R"),
        ("BayesNet -E BMAEstimator", "nearest is SimpleEstimator"),
        ("BayesNet -- -P 2", "only after -Q or -E"),
        ('FilteredClassifier -F "unsupervised.attribute.Discretize -F"', "equal frequency"),
    ],
)
def test_what_is_lacking_is_refused_by_name(scheme, message):
    with pytest.raises(j48py.OptionError, match=message):
        j48py.make_scheme(scheme)
