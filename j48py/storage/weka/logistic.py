"""A serialised SimpleLogistic or LMT."""

from typing import Any

import numpy as np

from j48py.core.errors import ModelFileError
from j48py.data.header import Header
from j48py.models.functions.simple_logistic import SimpleLogistic
from j48py.models.trees.lmt import LMT
from j48py.storage.weka.header import read_header
from j48py.storage.weka.j48 import node_state, sons_of
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.m5p import fills_state
from j48py.storage.weka.reading import Reading


def read_simple_logistic(saved: JavaObject) -> Reading:
    scheme = SimpleLogistic(
        use_cross_validation=saved["m_useCrossValidation"],
        max_boosting_iterations=saved["m_maxBoostingIterations"],
        heuristic_stop=max(saved["m_heuristicStop"], 0),
        **_boosting_options(saved),
    )
    filler, boosted = saved["m_ReplaceMissingValues"], saved["m_boostedModel"]
    header = read_header(filler["m_InputFormat"])
    state = {
        "filters": [fills_state(filler, header), _rankings(header)],
        "model": _model_state(boosted, boosted["m_numRegressions"]),
        "spans": _unknown_spans(boosted),
    }
    return scheme, header, state


def read_lmt(saved: JavaObject) -> Reading:
    filler, root = saved["m_replaceMissing"], saved["m_tree"]
    header = read_header(filler["m_InputFormat"])
    if saved["m_splitOnResiduals"]:
        raise ModelFileError("its LMT splits on residuals (-R), which j48py lacks. Train it again without that.")
    if saved["m_convertNominal"] and any(header.attributes[index].num_values > 2 for index in header.predictors):
        raise ModelFileError(
            "its LMT was trained with -B on an attribute of over two labels, and then Weka mixes the columns up. "
            "Train it again in j48py."
        )
    scheme = LMT(
        convert_nominal=saved["m_convertNominal"],
        fast_regression=saved["m_fastRegression"],
        min_num_instances=saved["m_minNumInstances"],
        do_not_make_split_point_actual_value=saved["m_doNotMakeSplitPointActualValue"],
        **_boosting_options(saved),
    )
    tree_header = read_header(root["m_train"])
    bags: dict[int, list[float]] = {}
    states = [_lmt_node_state(node, tree_header, bags) for node in preorder(root, sons_of)]
    state = {
        "filters": [fills_state(filler, header), *([_rankings(header)] if scheme.convert_nominal else [])],
        "nodes": states,
        "fits": states,
        "spans": _unknown_spans(root),
    }
    return scheme, header, state


def _boosting_options(saved: JavaObject) -> dict[str, Any]:
    return {
        "num_boosting_iterations": saved["m_numBoostingIterations"],
        "error_on_probabilities": saved["m_errorOnProbabilities"],
        "weight_trim_beta": saved["m_weightTrimBeta"],
        "use_aic": saved["m_useAIC"],
    }


def _rankings(header: Header) -> dict[str, Any]:
    attributes = (header.attributes[index] for index in header.predictors)
    return {"rankings": [list(range(each.num_values)) for each in attributes if each.is_nominal]}


def _unknown_spans(boosted: JavaObject) -> list[float]:
    return [0.0] * len(boosted["m_numericDataHeader"]["m_Attributes"].elements())


def _lmt_node_state(node: JavaObject, header: Header, bags: dict[int, list[float]]) -> dict[str, Any]:
    """A pruned leaf still has its test, and a small one no counts. So each parent notes its sons' `bags`."""
    count = header.num_classes
    counts = bags.get(id(node)) or [node["m_numInstances"] / count] * count
    state = node_state(node, header) if node["m_localModel"] else {"distribution": [counts]}
    if node["m_isLeaf"]:
        state["distribution"] = np.sum(state["distribution"], axis=0, keepdims=True).tolist()
    else:
        bags.update(zip(map(id, node["m_sons"]), state["distribution"], strict=True))
    return state | {
        "num_regressions": node["m_numRegressions"],
        "num_incorrect": node["m_numIncorrectModel"],
        "model": _model_state(node, int(node["m_numParameters"])),
    }


def _model_state(boosted: JavaObject, num_iterations: int) -> dict[str, Any]:
    """Weka has a line for every class and column, and none at all at an inner node."""
    by_column = zip(*(boosted["m_regressions"] or ()), strict=True)
    used = {
        column: lines
        for column, lines in enumerate(by_column)
        if any(line and (line["m_intercept"] or line["m_slope"]) for line in lines)
    }
    return {
        "columns": list(used),
        "intercepts": [[line["m_intercept"] for line in lines] for lines in used.values()],
        "slopes": [[line["m_slope"] for line in lines] for lines in used.values()],
        "num_iterations": num_iterations,
    }
