"""Every scheme of the registry, with each kind of class that it takes, and random options for it."""

import contextlib
import random

import numpy as np

from j48py import Instances, J48pyError, OptionError
from j48py.filters.registry import FILTERS
from j48py.models.registry import SCHEMES
from tests.tables import make_table

# Where the default base scheme takes only one kind of class, or is ZeroR, which would test nothing.
OTHER_KINDS = {
    **{("RandomForest", kind): "-I 4 -O -attribute-importance" for kind in ("nominal", "numeric")},
    **{("MultilayerPerceptron", kind): "-N 5" for kind in ("nominal", "numeric")},
    ("FilteredClassifier", "numeric"): '-F "ReplaceMissingValues" -W M5P',
    ("AttributeSelectedClassifier", "numeric"): "-W M5P",
    ("CostSensitiveClassifier", "nominal"): '-cost-matrix "[0 1 2; 3 0 1; 1 5 0]" -W J48',
    ("CVParameterSelection", "nominal"): '-P "M 1 3 2" -X 2 -W J48',
    ("CVParameterSelection", "numeric"): '-P "M 1 3 2" -X 2 -W REPTree',
    ("Vote", "nominal"): "-B J48 -B OneR",
    ("Vote", "numeric"): "-B M5P -B REPTree",
    ("Stacking", "nominal"): "-X 2 -M J48 -B J48 -B NaiveBayes",
    ("Stacking", "numeric"): "-X 2 -M LinearRegression -B M5P -B REPTree",
}
TOKENS = ["-1", "0", "1", "2", "3", "5", "50", "0.001", "0.3", "0.9"]


class Case:
    """A scheme and a kind of class."""

    def __init__(self, scheme, kind):
        self.scheme, self.kind = scheme, kind
        self.options = OTHER_KINDS.get((scheme.__name__, kind), "")
        self.classes = 3 if kind == "nominal" else 0

    def __repr__(self):
        return f"{self.scheme.__name__}-{self.kind}"

    def takes(self, model):
        return getattr(model.capabilities, f"{self.kind}_class")

    def make(self):
        return self.scheme.from_options(self.options)

    def vary(self, seed):
        """The scheme with up to four options changed at random, among those that go together."""
        rng, model = random.Random(seed), self.make()
        for option in rng.choices(self.scheme.list_options(), k=rng.randrange(5)):
            with contextlib.suppress(OptionError):
                changed = self.scheme(**model.get_params() | {option.name: _random_value(option, rng)})
                model = changed if self.takes(changed) else model
        return model

    def table(self, **shape):
        return make_table(**{"classes": self.classes, "missing": 0.1} | shape)


def _random_value(option, rng):
    placeholder = option.kind.placeholder
    if not placeholder:
        return not option.default
    names = {"SCHEME": list(SCHEMES.places), "FILTER": list(FILTERS.places)}.get(placeholder)
    tokens = names or (placeholder.split("|") if "|" in placeholder else TOKENS)
    values = [option.parse(rng.choice(tokens)) for _ in range(2)]
    return values if option.role == "repeated" else values[0]


def with_gaps(data):
    """The rows, and the rows again with every third cell missing."""
    gaps = np.indices(data.values.shape).sum(axis=0) % 3 == 0
    return Instances(data.header, np.vstack([data.values, np.where(gaps, np.nan, data.values)]))


def or_refusal(action, *arguments):
    """The result, or None for a J48pyError."""
    try:
        return action(*arguments)
    except J48pyError:
        return None


_ALL = [Case(scheme, kind) for scheme in SCHEMES for kind in ("nominal", "numeric")]
CASES = [case for case in _ALL if case.takes(case.make())]
