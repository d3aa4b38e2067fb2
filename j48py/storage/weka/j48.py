"""A serialised J48."""

from typing import Any

import numpy as np

from j48py.data.header import Header
from j48py.models.trees.j48 import J48
from j48py.storage.weka.header import read_header
from j48py.storage.weka.java import JavaObject, preorder
from j48py.storage.weka.reading import Reading


def read_j48(saved: JavaObject) -> Reading:
    root = saved["m_root"]
    header = read_header(root["m_train"])
    return _scheme(saved), header, {"nodes": [node_state(node, header) for node in preorder(root, sons_of)]}


def sons_of(node: JavaObject) -> list[JavaObject]:
    return [] if node["m_isLeaf"] else list(node["m_sons"])


def _scheme(saved: JavaObject) -> J48:
    return J48(
        use_laplace=saved["m_useLaplace"],
        subtree_raising=saved["m_subtreeRaising"] or saved["m_unpruned"],
        save_instance_data=saved["m_noCleanup"],
        collapse_tree=saved.fields.get("m_collapseTree", True),  # Weka 3.6 lacks it
        **c45_options(saved),
    )


def c45_options(saved: JavaObject) -> dict[str, Any]:
    """Only the options that had an effect: Weka's Explorer also keeps the others, which J48 would refuse."""
    pruning: dict[str, Any]
    if saved["m_unpruned"]:
        pruning = {"unpruned": True}
    elif saved["m_reducedErrorPruning"]:
        pruning = {"reduced_error_pruning": True, "num_folds": saved["m_numFolds"], "seed": saved["m_Seed"]}
    else:
        pruning = {"confidence_factor": float(str(np.float32(saved["m_CF"])))}
    return pruning | {
        "min_num_obj": saved["m_minNumObj"],
        "binary_splits": saved["m_binarySplits"],
        # Weka 3.6 lacks these two.
        "use_mdl_correction": saved.fields.get("m_useMDLcorrection", True),
        "do_not_make_split_point_actual_value": saved.fields.get("m_doNotMakeSplitPointActualValue", False),
    }


def node_state(node: JavaObject, header: Header) -> dict[str, Any]:
    split = node["m_localModel"]
    state: dict[str, Any] = {"distribution": list(map(list, split["m_distribution"]["m_perClassPerBag"]))}
    if node["m_isLeaf"]:
        return state
    attribute, binary = header.attributes[split["m_attIndex"]], split.class_name.endswith(".BinC45Split")
    if attribute.is_numeric:
        state["threshold"] = split["m_splitPoint"]
        if split.fields.get("m_useMDLcorrection", True):
            state["num_candidates"] = split.fields.get("m_index")
    elif binary:
        state["branch_of_label"] = [int(label != split["m_splitPoint"]) for label in range(attribute.num_values)]
    return state | {"attribute": split["m_attIndex"], "binary": binary}
