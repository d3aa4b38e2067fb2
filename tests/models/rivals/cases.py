"""The tables that weka.txt names, and small ones written out."""

import numpy as np

import j48py
from j48py import Attribute, Instances
from tests.tables import make_table


def table(name):
    if name in ("iris", "weather", "weather.numeric"):
        return j48py.example(name)
    data = make_table(80, classes=0 if "numeric" in name else 3, missing=0.1, weights="weighted" in name, seed=4)
    if name == "class only":
        return Instances([data.class_attribute], data.values[:, -1:])
    if name == "class first":
        return Instances(data.attributes[::-1], data.values[:, ::-1]).with_class(0)
    if name == "unused class":
        return Instances([*data.attributes[:-1], Attribute("y", "nominal", "abcde")], data.values)
    return data


def numbers(rows, labels="ab", weights=None):
    """Numeric attributes, and a last column that is the class: numeric too if there are no labels."""
    values = np.array(rows, float)
    target = Attribute("y", "nominal", labels) if labels else Attribute("y")
    return Instances([*(Attribute(f"x{index}") for index in range(values.shape[1] - 1)), target], values, weights)


def built(scheme, data):
    return j48py.make_scheme(scheme).build_classifier(data)
