"""A serialised DecisionStump."""

from typing import Any

from j48py.models.trees.decision_stump import DecisionStump
from j48py.storage.weka.header import class_header, read_header
from j48py.storage.weka.java import JavaObject
from j48py.storage.weka.reading import Reading


def read_stump(saved: JavaObject) -> Reading:
    """Weka keeps each branch's answer, but not the weight of its rows, which therefore shows as 0."""
    test: dict[str, Any] = {}
    if (zero_r := saved["m_ZeroR"]) is not None:
        header = class_header(zero_r)
        answers = [zero_r["m_Counts"] or [zero_r["m_ClassValue"]]]
    else:
        header, attribute, point = read_header(saved["m_Instances"]), saved["m_AttIndex"], saved["m_SplitPoint"]
        test = {"threshold": point} if header.attributes[attribute].is_numeric else {"label": int(point)}
        test, answers = test | {"attribute": attribute}, [saved["m_Distribution"][-1], *saved["m_Distribution"]]
    sums = [0.0] * (header.num_classes if header.class_attribute.is_nominal else 2)
    return DecisionStump(), header, test | {"nodes": [{"sums": sums, "answer": list(each)} for each in answers]}
