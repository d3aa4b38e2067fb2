"""A serialised M5P."""

import math
from typing import Any

from j48py.data.header import Header
from j48py.models.trees.m5p import M5P
from j48py.storage.weka.header import read_header
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.reading import Reading


def read_m5p(saved: JavaObject) -> Reading:
    scheme = M5P(save_instances=saved["m_saveInstances"], **m5_options(saved))
    header = read_header(saved["m_replaceMissing"]["m_InputFormat"])
    (rule,) = saved["m_ruleSet"].elements()
    root = rule["m_topOfTree"]
    nodes = preorder(root, lambda node: [] if node["m_isLeaf"] else [node["m_left"], node["m_right"]])
    state = {
        "filters": filter_states(saved, header),
        "deviation": root["m_globalDeviation"],
        "nodes": list(map(node_state, nodes)),
    }
    return scheme, header, state


def m5_options(saved: JavaObject) -> dict[str, Any]:
    return {
        "unpruned": saved["m_useUnpruned"],
        "use_unsmoothed": saved["m_unsmoothedPredictions"],
        "build_regression_tree": saved["m_regressionTree"],
        "min_num_instances": saved["m_minNumInstances"],
    }


def fills_state(filler: JavaObject, header: Header) -> dict[str, Any]:
    """Of the ReplaceMissingValues inside a scheme."""
    fills = list(filler["m_ModesAndMeans"])
    fills[header.class_index] = math.nan
    return {"fills": fills}


def filter_states(saved: JavaObject, header: Header) -> list[dict[str, Any]]:
    rankings = saved["m_nominalToBinary"]["m_Indices"]
    return [
        fills_state(saved["m_replaceMissing"], header),
        {"rankings": [list(rankings[index]) for index, each in enumerate(header.attributes) if each.is_nominal]},
        {"kept": list(saved["m_removeUseless"]["m_removeFilter"]["m_SelectedAttributes"])},
    ]


def node_state(node: JavaObject) -> dict[str, Any]:
    """Weka keeps a leaf's model only as smoothed, and at an inner node not the error of its own model."""
    model, count = node["m_nodeModel"], node["m_numInstances"]
    terms = {index: c for index, c in enumerate(model["m_coefficients"]) if c and index != node["m_classIndex"]}
    state = {
        "num_instances": count,
        "model": {
            "intercept": model["m_intercept"],
            "attributes": list(terms),
            "coefficients": list(terms.values()),
            "fills": [],
        },
    }
    if node["m_isLeaf"]:
        return state | {"squared_error": node["m_rootMeanSquaredError"] * node["m_rootMeanSquaredError"] * count}
    return state | {"squared_error": math.nan, "attribute": node["m_splitAtt"], "threshold": node["m_splitValue"]}
