"""A serialised Bagging, RandomForest or AdaBoostM1. Each is given the function that reads its members."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from j48py.data.header import Header
from j48py.figures.statistics import Statistics
from j48py.models.meta.ada_boost import AdaBoostM1
from j48py.models.meta.bagging import Bagging
from j48py.models.trees.random_forest import RandomForest
from j48py.storage.weka.header import class_header
from j48py.storage.weka.java import JavaObject
from j48py.storage.weka.random_tree import tree_options
from j48py.storage.weka.reading import Reader, Reading, member_state

# The sums of an evaluation, and Weka's fields for them.
_SUMS = {
    "weight": "m_WithClass",
    "missing_class": "m_MissingClass",
    "unclassified": "m_Unclassified",
    "correct": "m_Correct",
    "incorrect": "m_Incorrect",
    "absolute_error": "m_SumAbsErr",
    "squared_error": "m_SumSqrErr",
    "prior_absolute_error": "m_SumPriorAbsErr",
    "prior_squared_error": "m_SumPriorSqrErr",
    "information": "m_SumKBInfo",
    "prior_entropy": "m_SumPriorEntropy",
    "scheme_entropy": "m_SumSchemeEntropy",
}
_MOMENTS = ("m_SumClass", "m_SumPredicted", "m_SumSqrClass", "m_SumSqrPredicted", "m_SumClassPredicted")


class _SavedStatistics(Statistics):
    """Weka keeps the sums, and not the predictions."""

    def __init__(self, header: Header, saved: JavaObject) -> None:
        super().__init__(header)
        sums = SimpleNamespace(**{name: float(saved[field]) for name, field in _SUMS.items()})
        vars(self).update(_sums=sums, _confusion=np.array(saved["m_ConfusionMatrix"] or 0, np.float64))
        self._saved_moments = [float(saved[field]) for field in _MOMENTS]

    def _moments(self) -> list[float]:
        return self._saved_moments


def read_bagging(saved: JavaObject, read: Reader) -> Reading:
    template, header, members = _read_members(saved["m_Classifier"], saved["m_Classifiers"], read)
    weighs_copies = saved.fields.get("m_RepresentUsingWeights", False)
    scheme = Bagging(classifier=template, represent_copies_using_weights=weighs_copies, **_bag_options(saved))
    return scheme, header, members | _estimates(saved, scheme, header)


def read_random_forest(saved: JavaObject, read: Reader) -> Reading:
    tree = saved["m_Classifier"]
    _, header, members = _read_members(tree, saved["m_Classifiers"], read)
    scheme = RandomForest(
        num_features=tree["m_KValue"],
        compute_attribute_importance=saved.fields.get("m_computeAttributeImportance", False),
        **tree_options(tree),
        **_bag_options(saved),
    )
    return scheme, header, members | _estimates(saved, scheme, header)


def read_ada_boost(saved: JavaObject, read: Reader) -> Reading:
    options = {
        "use_resampling": saved["m_UseResampling"],
        "weight_threshold": saved["m_WeightThreshold"],
        "seed": saved["m_Seed"],
        "num_iterations": saved["m_NumIterations"],
    }
    if (zero_r := saved["m_ZeroR"]) is not None:
        state = {"members": [{"state": {"answer": list(zero_r["m_Counts"])}}], "betas": [0.0]}
        return AdaBoostM1(**options), class_header(zero_r), state
    count = max(saved["m_NumIterationsPerformed"], 1)
    template, header, members = _read_members(saved["m_Classifier"], saved["m_Classifiers"][:count], read)
    return AdaBoostM1(classifier=template, **options), header, members | {"betas": list(saved["m_Betas"][:count])}


def _read_members(untrained: JavaObject, saved: Sequence[JavaObject], read: Reader) -> Reading:
    """The base learner has the first member's options, but for those that training overwrote."""
    members = list(map(read, saved))
    first, header, _ = members[0]
    if any(type(scheme) is not type(first) or other.signature != header.signature for scheme, other, _ in members):
        raise ValueError("its members differ")
    seeds = {"m_Seed": "seed", "m_randomSeed": "seed"} if first.randomizable else {}
    given = {
        name: untrained[field] for field, name in (seeds | {"m_KValue": "k_value"}).items() if field in untrained.fields
    }
    return first.fresh_copy(**given), header, {"members": [member_state(scheme, state) for scheme, _, state in members]}


def _bag_options(saved: JavaObject) -> dict[str, Any]:
    return {
        "bag_size_percent": saved["m_BagSizePercent"],
        "calc_out_of_bag": saved["m_CalcOutOfBag"],
        "output_out_of_bag_complexity_statistics": saved.fields.get("m_OutputOutOfBagComplexityStatistics", False),
        "print_classifiers": saved.fields.get("m_printClassifiers", True),  # as Weka 3.6 always does
        "seed": saved["m_Seed"],
        "num_iterations": saved["m_NumIterations"],
    }


def _estimates(saved: JavaObject, scheme: Bagging | RandomForest, header: Header) -> dict[str, Any]:
    evaluation = saved.fields.get("m_OutOfBagEvaluationObject")
    return {} if evaluation is None else {"out_of_bag": scheme._summary_of(_SavedStatistics(header, evaluation))}
