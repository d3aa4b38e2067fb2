"""No misuse of a public name reaches a kernel unchecked. J48PY_FUZZ=100 makes 100 times as many calls.

Any Python exception will do, except one that shows a kernel's index out of range. Kernels show that when they run
uncompiled, or were built with J48PY_BOUNDS_CHECKS=1; otherwise this only finds what crashes the interpreter.
"""

import copy
import inspect
import os
import random
import traceback
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pytest

import j48py
from j48py import Attribute, DenseInstance, Evaluation, Instances
from j48py.filters.registry import FILTERS
from tests.schemes import CASES, or_refusal
from tests.tables import make_table

pytestmark = pytest.mark.filterwarnings("ignore")
ROUNDS = int(os.environ.get("J48PY_FUZZ", "1"))
SMALL = {"rows": 12, "numeric": 1, "nominal": 1, "labels": 2, "classes": 2}
LARGE = {"rows": 20, "numeric": 2, "nominal": 3, "labels": 6, "classes": 4, "missing": 0.2, "seed": 1}
# Options that only say how long to train.
BRIEF = {"num_iterations": 2, "training_time": 2, "num_boosting_iterations": 2, "optimizations": 1}


def table(shape, **changes):
    return make_table(**shape | changes)


def odd_arguments():
    tables = [table(SMALL), table(LARGE), table(SMALL, classes=0), table(LARGE, classes=0), table(SMALL)[:0]]
    tables += [table(SMALL).with_class(0), table(SMALL).with_weights(np.zeros(12))]
    tables.append(Instances([Attribute("s", "string", "ab"), *tables[0].attributes[1:]], [[1, 0, 0], [0, 1, 1]] * 4))
    tables += [Instances(each.header, np.where(each.values < 0, -np.inf, each.values)) for each in tables[1:4]]
    arrays = [np.full((3, width), cell) for width in (0, 1, 3, 6) for cell in (1e9, -1.0, np.nan, np.inf, 0.0)]
    arrays += [np.zeros(0), np.ones(1), np.ones(500), np.arange(500), np.zeros(500, int), np.ones((3, 6), np.float32)]
    rows = [
        DenseInstance(1, [1e9] * 3),
        j48py.Instance(tables[0].header, [1e9] * 3),
        j48py.Instance(tables[1].header, [0]),
    ]
    tested = j48py.evaluate(j48py.ZeroR().build_classifier(tables[1]), tables[1])
    return [
        tables,
        [each.values for each in tables] + arrays,
        [each.header for each in tables] + [Attribute("new", ["a"]), *rows, tables[0][0], tables[1][0]],
        [None, True, "", "y", -1, 0, 1, 2, 7, 500, 0.5, np.nan, [], [0], [500], [[1e9] * 3], {}],
        [j48py.Random(1), tested.predictions, j48py.ZeroR().build_classifier(tables[0]), j48py.CostMatrix([[0]])],
    ]


def survive(what, action, *arguments):
    try:
        result = action(*arguments)
        return list(islice(result, 99)) if isinstance(result, Iterator) else result
    except IndexError as error:
        is_kernels = "kernels" in traceback.extract_tb(error.__traceback__)[-1].filename
        assert not (is_kernels and "bounds" in str(error)), f"{what}: {error}"
    except Exception:
        pass
    return None


def num_arguments(method, rng):
    try:
        parameters = [each for each in inspect.signature(method).parameters.values() if each.kind < each.VAR_POSITIONAL]
    except ValueError:
        return rng.randrange(3)
    return rng.randint(sum(each.default is each.empty for each in parameters), len(parameters))


def spoil(part, rng):
    if isinstance(part, np.ndarray):
        part[...] = rng.choice([-7, 10**6])
    elif rng.random() < 0.5:
        part.pop()
    else:
        part *= 3


def misuse(subject, use, other=None):
    """Call each public method, and set each public attribute, on a copy; then use that copy as it was meant to be."""
    rng, pools = random.Random(type(subject).__name__), odd_arguments()
    for name in [name for name in dir(subject) if name[0] != "_"] * ROUNDS:
        is_method = inspect.isroutine(survive(name, getattr, subject, name))
        theirs = [getattr(other, name)] if not is_method and name in getattr(other, "__dict__", ()) else []
        for pool in [*pools, theirs] if theirs else pools:
            twin = copy.deepcopy(subject)
            if is_method:
                count = num_arguments(getattr(twin, name), rng)
                arguments = [rng.choice(rng.choice(pools) if place else pool) for place in range(count)]
                what = f"{name}{tuple(map(repr, arguments))}"[:300]
                result = survive(what, getattr(twin, name), *copy.deepcopy(arguments))
                if isinstance(result, Instances):
                    survive(what, use_table, result)
            else:
                what = f"{name} = {(value := rng.choice(pool))!r}"[:300]
                survive(what, setattr, twin, name, copy.deepcopy(value))
                if pool is pools[0]:
                    what = f"changing {name} in place"
                    survive(what, spoil, survive(name, getattr, twin, name), rng)
            survive(f"after {what}", use, twin)


def use_table(data):
    j48py.evaluate(j48py.NaiveBayes().build_classifier(data), data)


def brief(scheme):
    return scheme.fresh_copy(**{name: value for name, value in BRIEF.items() if name in scheme.get_params()})


@pytest.mark.large
@pytest.mark.parametrize("case", CASES, ids=repr)
@pytest.mark.parametrize("shapes", [(SMALL, LARGE), (LARGE, SMALL)], ids=["small", "large"])
def test_schemes(case, shapes):
    data, other = (
        table(shapes[0], classes=case.classes),
        table(shapes[1], classes=case.classes and shapes[1]["classes"]),
    )
    model, rival = brief(case.make()).build_classifier(data), or_refusal(brief(case.make()).build_classifier, other)
    expected = model.distributions_for_instances(data)
    misuse(model, lambda twin: twin.predict(data), rival)
    np.testing.assert_array_equal(model.distributions_for_instances(data), expected)


@pytest.mark.large
@pytest.mark.parametrize("cls", list(FILTERS), ids=lambda cls: FILTERS.full_name(cls).removeprefix("weka.filters."))
def test_filters(cls):
    for data, other in (table(SMALL), table(LARGE)), (table(LARGE), table(SMALL)):
        trained, rival = (or_refusal(cls().fit, each) or cls() for each in (data, other))
        misuse(trained, lambda twin, data=data: use_table(twin.apply(data)), rival)


@pytest.mark.large
def test_tables_and_rows():
    data = table(LARGE)
    misuse(data, use_table)
    misuse(data[0], j48py.NaiveBayes().build_classifier(data).classify_instance)
    misuse(data.header, lambda header: use_table(Instances(header, data.values)))
    misuse(data.class_attribute, lambda target: use_table(Instances([target], data.values[:, -1:])))
    misuse(j48py.Random(1), table(SMALL).randomize)


@pytest.mark.parametrize("scheme", [j48py.RegressionTree, j48py.ModelTree])
def test_a_regression_node_refuses_a_nominal_class(scheme):
    root = scheme().build_classifier(table(SMALL, classes=0)).root
    with pytest.raises(ValueError, match="numeric class"):
        root.build_tree(table(SMALL))


@pytest.mark.large
def test_evaluations():
    data = table(LARGE)
    model = j48py.NaiveBayes().build_classifier(data)
    result = Evaluation(data, 1 - np.eye(4))
    result.evaluate_model(model, data)
    misuse(result, lambda twin: (twin.evaluate_model(model, data), str(twin)))
    misuse(result.cost_matrix, lambda costs: j48py.evaluate(model, data, cost_matrix=costs))


@pytest.mark.parametrize("case", CASES, ids=repr)
def test_every_scheme_checks_the_values_that_it_is_given(case):
    data = table(SMALL, classes=case.classes)
    model = brief(case.make()).build_classifier(data)
    for method in model.distributions, model.classifications, model.answers, model.decisions:
        for values in np.zeros((2, 1)), np.full((2, 3), 2.0), np.zeros(3):
            with pytest.raises(j48py.DataError):
                method(values)
        np.testing.assert_array_equal(method(np.asfortranarray(data.values)), method(data.values))
    with pytest.raises(j48py.DataError, match="build_classifier"):
        model.learn(table(LARGE))
    with pytest.raises(AttributeError, match="Train it again"):
        model.header = table(LARGE).header
