"""Ways to look inside a tree: traces, explanations, pictures, rules and code."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.views.explanation import Explanation as Explanation
    from j48py.views.explanation import explain as explain
    from j48py.views.importance import importances as importances
    from j48py.views.picture import Picture as Picture
    from j48py.views.picture import draw as draw
    from j48py.views.python_code import to_python as to_python
    from j48py.views.rule_list import ListedRule as ListedRule
    from j48py.views.rule_list import Rules as Rules
    from j48py.views.rule_list import rules as rules
    from j48py.views.sql_code import to_sql as to_sql
    from j48py.views.tracing import trace as trace
    from j48py.views.tracing.steps import Step as Step
    from j48py.views.tracing.steps import Trace as Trace
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "explanation": "Explanation explain",
            "importance": "importances",
            "picture": "Picture draw",
            "python_code": "to_python",
            "rule_list": "ListedRule Rules rules",
            "sql_code": "to_sql",
            "tracing": "trace",
            "tracing.steps": "Step Trace",
        },
    )
