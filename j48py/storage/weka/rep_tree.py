"""A serialised REPTree."""

import math
from typing import Any

from j48py.data.header import Header
from j48py.models.trees.rep_tree import REPTree
from j48py.storage.weka.header import class_header, read_header
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.reading import Reading

NOT_HELD_OUT = dict.fromkeys(["held_out_weight", "held_out_sum", "held_out_error"], 0.0)


def read_rep_tree(saved: JavaObject) -> Reading:
    scheme = REPTree(
        min_num=math.ceil(saved["m_MinNum"]),
        min_variance_prop=saved["m_MinVarianceProp"],
        num_folds=saved["m_NumFolds"],
        seed=saved["m_Seed"],
        max_depth=saved["m_MaxDepth"],
        no_pruning=saved["m_NoPruning"],
        initial_count=saved.fields.get("m_InitialCount", 0),
        spread_initial_count=saved.fields.get("m_SpreadInitialCount", False),
    )
    if saved["m_zeroR"] is not None:
        header = class_header(saved["m_zeroR"])
        return scheme, header, {"offset": 0, "nodes": [constant_state(saved["m_zeroR"], header)]}
    header = read_header(saved["m_Tree"]["m_Info"])
    nodes = preorder(saved["m_Tree"], sons_of)
    describe = _class_state if header.class_attribute.is_nominal else _number_state
    return scheme, header, {"offset": 0, "nodes": [split_state(node) | describe(node) for node in nodes]}


def sons_of(node: JavaObject) -> list[JavaObject]:
    return list(node["m_Successors"]) if node["m_Attribute"] >= 0 else []


def split_state(node: JavaObject) -> dict[str, Any]:
    if node["m_Attribute"] < 0:
        return {}
    threshold = None if math.isnan(node["m_SplitPoint"]) else node["m_SplitPoint"]
    return {"attribute": node["m_Attribute"], "threshold": threshold, "shares": list(node["m_Prop"])}


def _class_state(node: JavaObject) -> dict[str, Any]:
    held_out = list(node["m_HoldOutDist"])
    return {"class_weights": list(node["m_Distribution"]), "held_out": held_out if any(held_out) else None}


def _number_state(node: JavaObject) -> dict[str, Any]:
    spread, weight = node["m_Distribution"]
    prediction = node["m_ClassProbs"][0] if node["m_ClassProbs"] else 0.0
    held_out_weight, *rest = node["m_HoldOutDist"]
    held_out_sum = rest[0] if rest else prediction * held_out_weight  # Weka 3.6 may keep no sum
    return {
        "weight": weight,
        "mean": _mean_before_backfitting(prediction, weight, held_out_weight, held_out_sum),
        "error": spread,
        "held_out_weight": held_out_weight,
        "held_out_sum": held_out_sum,
        "held_out_error": node["m_HoldOutError"],
    }


def _mean_before_backfitting(prediction: float, weight: float, held_out_weight: float, held_out_sum: float) -> float:
    """Weka keeps only the result. The mean must give that back to the last bit, which can decide a printed digit."""
    if weight <= 0 or held_out_weight <= 0:
        return prediction
    both = weight + held_out_weight
    means = [mean for total in _around(prediction * both) for mean in _around((total - held_out_sum) / weight)]
    return min(means, key=lambda mean: abs((mean * weight + held_out_sum) / both - prediction))


def _around(x: float) -> tuple[float, float, float]:
    return x, math.nextafter(x, -math.inf), math.nextafter(x, math.inf)


def constant_state(zero_r: JavaObject, header: Header) -> dict[str, Any]:
    """With no attributes Weka keeps a ZeroR, which has only its answer. These are the least weights that give it."""
    if header.class_attribute.is_nominal:
        least = min(zero_r["m_Counts"])
        return {"class_weights": [share / least - 1 for share in zero_r["m_Counts"]]}
    return {"weight": 0.0, "mean": zero_r["m_ClassValue"], "error": 0.0, **NOT_HELD_OUT}
