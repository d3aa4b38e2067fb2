"""Ways to look inside a tree: traces, explanations, pictures, rules and code."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.views.explanation import explain as explain
    from j48py.views.importance import importances as importances
    from j48py.views.picture import draw as draw
    from j48py.views.python_code import to_python as to_python
    from j48py.views.rule_list import rules as rules
    from j48py.views.sql_code import to_sql as to_sql
    from j48py.views.tracing import trace as trace
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "explanation": "explain",
            "importance": "importances",
            "picture": "draw",
            "python_code": "to_python",
            "rule_list": "rules",
            "sql_code": "to_sql",
            "tracing": "trace",
        },
    )
