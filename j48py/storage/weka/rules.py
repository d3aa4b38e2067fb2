"""A serialised PART or M5Rules."""

from typing import Any

import numpy as np

from j48py.data.header import Header
from j48py.models.rules.m5_rules import M5Rules
from j48py.models.rules.part import PART
from j48py.storage.weka import j48, m5p
from j48py.storage.weka.header import read_header
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.reading import Reading


def read_part(saved: JavaObject) -> Reading:
    trees = saved["m_root"]["theRules"].elements()
    header = read_header(trees[0]["m_train"])
    return PART(**j48.c45_options(saved)), header, {"rules": [_part_rule_state(tree, header) for tree in trees]}


def _part_rule_state(root: JavaObject, header: Header) -> dict[str, Any]:
    """Weka keeps the partial tree, in which each node names the son that the rule goes on with."""
    *inner, leaf = preorder(root, lambda node: [] if node["m_isLeaf"] else [node["m_sons"][node["indeX"]]])
    tests = [j48.node_state(node, header) | {"branch": node["indeX"]} for node in inner]
    bags = j48.node_state(leaf, header)["distribution"]
    return {"tests": tests, "distribution": np.sum(bags, axis=0, keepdims=True).tolist()}


def read_m5_rules(saved: JavaObject) -> Reading:
    header = read_header(saved["m_replaceMissing"]["m_InputFormat"])
    rules = list(map(_m5_rule_state, saved["m_ruleSet"].elements()))
    return M5Rules(**m5p.m5_options(saved)), header, {"filters": m5p.filter_states(saved, header), "rules": rules}


def _m5_rule_state(rule: JavaObject) -> dict[str, Any]:
    """Weka lists the tests from the leaf up."""
    parts = zip(*(rule[name] or () for name in ("m_splitAtts", "m_splitVals", "m_relOps")), strict=True)
    tests = [{"attribute": index, "threshold": value, "branch": side} for index, value, side in parts][::-1]
    leaf = rule["m_ruleModel"]
    return m5p.node_state(leaf) | {"tests": tests, "deviation": rule["m_globalStdDev"]}
