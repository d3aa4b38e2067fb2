"""Schemes whose model is a list of rules."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.models.rules.decision_table import DecisionTable as DecisionTable
    from j48py.models.rules.jrip import JRip as JRip
    from j48py.models.rules.m5_rules import M5Rules as M5Rules
    from j48py.models.rules.one_r import OneR as OneR
    from j48py.models.rules.part import PART as PART
    from j48py.models.rules.zero_r import ZeroR as ZeroR

_FROM_WEKA = {
    "PART": "part",
    "M5Rules": "m5_rules",
    "ZeroR": "zero_r",
    "OneR": "one_r",
    "JRip": "jrip",
    "DecisionTable": "decision_table",
}
_BEYOND_WEKA: dict[str, str] = {}
