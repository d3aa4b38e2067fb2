"""The contract: what the plain route asks of a method, an ordinary run asks of its override too, or refuses by name."""

import functools
import sys
from tempfile import TemporaryDirectory

import pytest

import j48py
from j48py.trees import plain_route
from tests.tables import make_table
from tests.trees.hierarchy import public_methods, scheme_with

pytestmark = pytest.mark.large

CLASSES = make_table(40, numeric=2, nominal=1, missing=0.1, seed=4)
NUMBERS = make_table(40, numeric=2, nominal=1, classes=0, missing=0.1, seed=4)
# An idle option tells two runs of one scheme apart.
SCENARIOS = {
    **dict.fromkeys(["J48", "J48 -B -A", "J48 -R", "J48 -criterion gini", "J48 -criterion hellinger"], CLASSES),
    **dict.fromkeys(["PART", "PART -R -B", "REPTree", "DecisionStump"], CLASSES),
    "DecisionStump -batch-size 2": j48py.example("weather"),
    **dict.fromkeys(["M5P", "M5P -R -N", "M5Rules", "REPTree -N 4", "DecisionStump -batch-size 1"], NUMBERS),
    **dict.fromkeys(["RegressionTree -R -merge average", "ModelTree -M 6 -R -merge average"], NUMBERS),
    **dict.fromkeys(["NaiveBayesRegressionTree -M 6", "LinearRegression"], NUMBERS),
    **dict.fromkeys(["AdaBoostM1 -I 2", "Bagging -I 2"], CLASSES),
    **dict.fromkeys(["RandomTree -depth 2 -N 3", "RandomForest -I 1 -depth 2 -print"], CLASSES),
    **dict.fromkeys(["RandomTree -depth 2 -N 4", "RandomForest -I 1 -depth 3 -print"], NUMBERS),
    **dict.fromkeys(["SimpleLogistic -M 2", "SimpleLogistic -M 2 -A -W 0.1"], CLASSES),
    "LMT -I 1 -M 30": CLASSES,
    "SimpleLogistic": j48py.Instances(CLASSES.header, CLASSES.values * [0, 0, 0, 1]),
}
METHODS = public_methods()

NEVER_CALLED = {
    "every family writes its own": """
        ModelSelection.select_model SplitCriterion.split_crit_values Split.shares
        Node.grow Node.prediction
        GreedyNode.plant GreedyNode.reason_to_stop GreedyNode.new_table
        GreedyNode.handle_numeric_attribute GreedyNode.handle_enumerated_attribute
        REPNode.is_uniform REPNode.take_sums REPNode.hold_out REPNode.leaf_text RandomNode.refit RandomNode.is_empty""",
    "for users to call; no scheme does": """
        EntropySplitCrit.split_crit_value Distribution.actual_num_bags Distribution.actual_num_classes
        ClassifierTree.build_classifier Node.distribution_for_instance RuleNode.split_info REPClassNode.error
        LMTNode.unsmoothed_distributions""",
    "a leaf has no test": "NoSplit.which_subset NoSplit.split NoSplit.left_side NoSplit.right_side",
    "no missing value is shared there": "RuleNode.missing_shares StumpSplit.shares",
}
# These state a fact or wrap a result, and decide nothing. A shortcut may know the answer without asking.
FACTS = ["Node.header", "Node.depth", "Distribution.num_bags", "Distribution.num_classes", "Candidates.of"]
FACTS += ["PathRule.table"]
DECIDING = [method for method in METHODS if str(method) not in FACTS]


def build(scheme, data):
    return scheme.fresh_copy().build_classifier(data)


def predict(model, data):
    return model.distributions_for_instances(data), model.predict(data)


def show(model, data):
    has_graph = "root" in dir(model) and not isinstance(model, j48py.DecisionStump)
    return str(model), model.measures(), has_graph and model.graph(), isinstance(model, j48py.LMT) and model.equations()


def trace(model, data):
    has_trace = "root" in dir(model) and not isinstance(model, j48py.LMT)
    return has_trace and str(j48py.trace(model.fresh_copy(), data))


def save_and_load(model, data):
    with TemporaryDirectory() as folder:
        j48py.save(model, f"{folder}/model.json")
        j48py.load(f"{folder}/model.json")


STEPS = (build, predict, show, trace, save_and_load)


@functools.cache
def built(scenario):
    return build(j48py.make_scheme(scenario), SCENARIOS[scenario])


def as_built(scenario):
    """A random tree is kept as arrays, but only until its nodes have been asked for."""
    return built.__wrapped__(scenario) if scenario.startswith("Random") else built(scenario)


@functools.cache
def plainly_called(scenario, step):
    """The code of every function that this step runs on the plain route. Nothing is patched to find out."""
    model, called, before = as_built(scenario), set(), sys.getprofile()
    with plain_route():
        sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
        try:
            step(model, SCENARIOS[scenario])
        finally:
            sys.setprofile(before)
    return called


EXCUSED = {
    ("ClassifierTree.is_empty", save_and_load): "asked only to list the attributes in use; an override keeps them all",
    ("RandomClassNode.is_empty", save_and_load): "the same",
    ("RandomNumberNode.is_empty", save_and_load): "the same",
    ("Node.is_leaf", save_and_load): "the same",
}


def uses_of(method):
    code, steps = method.function.__code__, [step for step in STEPS if (str(method), step) not in EXCUSED]
    return [(scenario, step) for scenario in SCENARIOS for step in steps if code in plainly_called(scenario, step)]


class Noticed(BaseException):
    pass


def notice(*_, **__):
    raise Noticed


def is_noticed(method, step, *arguments):
    try:
        step(*arguments)
    except Noticed:
        return True
    except j48py.J48pyError as error:
        return method.name in str(error)
    return False


@pytest.mark.parametrize("method", DECIDING, ids=str)
def test_a_patched_method_is_called(method, monkeypatch):
    uses = uses_of(method)
    runs = [(name, step, (built if step in (build, trace) else as_built)(name), SCENARIOS[name]) for name, step in uses]
    for _, step, model, data in runs:
        if step is predict:  # twice, after which a model keeps the table that it predicts by
            step(model, data), step(model, data)
    monkeypatch.setattr(method.owner, method.name, method.replaced(notice))
    assert not [(name, step.__name__) for name, step, *given in runs if not is_noticed(method, step, *given)]


@pytest.mark.parametrize("method", DECIDING, ids=str)
def test_a_method_of_a_subclass_is_called(method):
    missed = []
    for scenario, step in uses_of(method):
        if step in (build, predict, show) and not notices_in_a_subclass(method, scenario, step):
            with plain_route():  # which may have asked another class's object, such as a leaf's
                missed += [(scenario, step.__name__)] * notices_in_a_subclass(method, scenario, step)
    assert not missed


def notices_in_a_subclass(method, scenario, step):
    stock, data, is_armed = built(scenario), SCENARIOS[scenario], step is build

    def override(*arguments, **keywords):
        return (notice if is_armed else method.function)(*arguments, **keywords)

    def run(scheme):
        nonlocal is_armed
        model = build(scheme, data)
        is_armed = True
        step(model, data)

    scheme = scheme_with(stock, method, override)
    return scheme is not None and is_noticed(method, run, scheme)


@pytest.mark.parametrize(
    ("name", "scenario"),
    [("C45Split.cuts", "PART"), ("EntropyBasedSplitCrit.new_ent", "J48"), ("Eliminator.score", "M5Rules")],
)
def test_the_hooks_lead_to_the_subclasses(name, scenario):
    assert notices_in_a_subclass(next(each for each in METHODS if str(each) == name), scenario, build)


def test_every_other_method_is_accounted_for():
    assert len(METHODS) > 200
    assert {str(method) for method in DECIDING if not uses_of(method)} == set(" ".join(NEVER_CALLED.values()).split())
