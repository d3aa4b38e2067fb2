"""Models of every tree family, and tables with awkward names."""

import numpy as np
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances
from tests.tables import make_table, tables

NOMINAL = ["J48", "J48 -B -M 1", "J48 -A", "J48 -U -O", "J48 -R", "J48 -S -J", "REPTree", "REPTree -P -M 1"]
NOMINAL += ["DecisionStump"]
NUMERIC = ["REPTree", "RegressionTree", "RegressionTree -R -M 2", "ModelTree -M 8", "ModelTree -M 6 -R -merge average"]
NUMERIC += ["M5P", "M5P -N", "M5P -R -U", "DecisionStump"]
EXPORTABLE = [(scheme, True) for scheme in NOMINAL] + [(scheme, False) for scheme in NUMERIC]
ALL = [*EXPORTABLE, ("NaiveBayesRegressionTree -M 8", False), ("RandomTree", True), ("RandomTree -M 8", False)]

AWKWARD = [
    '</script><img src=x onerror="document.title=1">',
    "a&amp;b <!-- ]]>",
    'it\'s "quoted" \'\'\'"""',
    "back\\slash\\",
    "two\nlines\r\x1b[0m",
    "$title {name} $$ %s; DROP TABLE t --",
    "晴れ ☀ שלום 🌳",
]


def tables_for(scheme, nominal):
    weights = st.just(False) if scheme.startswith(("M5", "Naive")) else st.booleans()
    return tables(weights=weights, rows=st.integers(20, 80), **({} if nominal else {"classes": 0}))


def built(scheme, data):
    return j48py.make_scheme(scheme).build_classifier(data)


def with_holes(data):
    """The rows, then again with a third of the cells missing, and one with none known."""
    holes = np.where(np.random.default_rng(0).random(data.values.shape) < 0.35, np.nan, data.values)
    return Instances(data.header, np.vstack([data.values, holes, np.full(data.num_attributes, np.nan)]))


def records(data):
    """Each row as a dict of labels, numbers and None."""
    return [
        {
            attribute.name: None if np.isnan(cell) else attribute.value(cell) if attribute.is_nominal else cell
            for attribute, cell in zip(data.attributes, row, strict=True)
        }
        for row in data.values.tolist()
    ]


def awkward_table(nominal=True):
    """Every name and label is one of AWKWARD."""
    plain = make_table(rows=400, numeric=2, nominal=2, labels=7, classes=7 if nominal else 0, missing=0.05, seed=3)
    attributes = [
        Attribute(name, each.type, AWKWARD[: each.num_values])
        for name, each in zip(AWKWARD, plain.attributes, strict=False)
    ]
    return Instances(attributes, plain.values)


def deep_tree():
    """Over 1,000 levels."""
    x = np.arange(26_000)
    data = Instances([Attribute("x"), Attribute("y", "nominal", "ab")], np.column_stack([x, x // 25 % 2]))
    return built("J48 -U -O -J -M 1", data), data
