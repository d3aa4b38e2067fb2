"""Records the decisions of a real build, through subclasses of the classes that make them.

The engine knows nothing of this, so it pays nothing when no trace is asked for.
"""

from importlib import import_module
from typing import Any

from j48py.core.errors import OptionError
from j48py.models.registry import make_scheme
from j48py.evaluation.evaluation import accept
from j48py.trees.node import Node
from j48py.trees.walk import preorder
from j48py.views.subjects import LIMIT, as_tree
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Trace

FAMILIES = ("c45", "rep", "cart")


def trace(scheme: object, data: object, *, depth: int | None = None, node: int | None = None) -> Trace:
    """Build a copy of a scheme, given as an object or a Weka string, and keep each decision.

    `depth` keeps those down to that depth. `node` keeps those at one node, and with `depth` so many levels below it.
    """
    depth, node = accept("depth", LIMIT, depth), accept("node", LIMIT, node)
    model: Any = as_tree(make_scheme(scheme) if isinstance(scheme, str) else scheme, "trace").fresh_copy()
    recorder = Recorder(node or 0, 0 if depth is None and node is not None else depth, model.tie_margin)
    own = type(model)
    watching = {"make_tree": lambda self: _watched(own.make_tree(self), recorder)}
    model.__class__ = type(own.__name__, (own,), watching)
    model.build_classifier(data).__class__ = own
    for each in preorder(model.root):
        each.__class__ = type(each).__bases__[-1]
    if node is not None and node >= len(recorder.places):
        raise OptionError(f"There is no node {node}: this build's run from 0 to {len(recorder.places) - 1}.")
    return recorder.finish(model)


def _watched(root: Node, recorder: Recorder) -> Node:
    """Put the family's watchers before the root's own class, which its sons then get too."""
    modules = (import_module(f"{__name__}.{family}") for family in FAMILIES)
    watchers = [each for module in modules for each in module.WATCHERS if isinstance(root, each.__bases__[0])]
    root.__class__ = type(type(root).__name__, (*watchers, type(root)), {"__slots__": (), "recorder": recorder})
    return root
