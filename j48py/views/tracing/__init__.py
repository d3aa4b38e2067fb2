"""Records the decisions of a real build, through subclasses of the classes that make them.

The engine knows nothing of this, so it pays nothing when no trace is asked for.
"""

from typing import Any

from j48py.core.errors import J48pyError, OptionError
from j48py.core.kinds import accept
from j48py.data.instances import Instances
from j48py.data.matching import as_instances
from j48py.models.registry import make_scheme
from j48py.models.trees.decision_stump import DecisionStump
from j48py.trees.node import Node
from j48py.trees.walk import preorder
from j48py.views.subjects import LIMIT, as_tree
from j48py.views.tracing import c45, cart, m5, rep
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Trace
from j48py.views.tracing.stump import record_stump

WATCHERS: tuple[type[Node], ...] = (*c45.WATCHERS, *m5.WATCHERS, *rep.WATCHERS, *cart.WATCHERS)


def trace(scheme: object, data: object, *, depth: int | None = None, node: int | None = None) -> Trace:
    """Build a copy of a scheme, given as an object or a Weka string, and keep each decision.

    `depth` keeps those down to that depth. `node` keeps those at one node, and with `depth` so many levels below it.
    """
    depth, node = accept("depth", LIMIT, depth), accept("node", LIMIT, node)
    model = as_tree(make_scheme(scheme) if isinstance(scheme, str) else scheme, "trace").fresh_copy()
    table = as_instances(data)
    recorder = Recorder(node or 0, 0 if depth is None and node is not None else depth, model.tie_margin)
    if isinstance(model, DecisionStump):
        record_stump(model.build_classifier(table), table, recorder)
    else:
        _build_watched(model, table, recorder)
    if node is not None and node >= len(recorder.places):
        raise OptionError(f"There is no node {node}: this build's run from 0 to {len(recorder.places) - 1}.")
    return recorder.finish(model)


def _build_watched(model: Any, data: Instances, recorder: Recorder) -> None:
    """The scheme and its nodes are of watching subclasses for this build, and of their own classes again after it."""
    own = type(model)
    model.__class__ = type(own.__name__, (own,), {"make_tree": lambda self: _watched(own.make_tree(self), recorder)})
    model.build_classifier(data).__class__ = own
    if not recorder.places:
        raise J48pyError(f"{own.__name__} cannot be traced: its make_tree must give a node of one of j48py's families.")
    for each in preorder(model.root):
        each.__class__ = type(each).__bases__[-1]


def _watched(root: Node, recorder: Recorder) -> Node:
    """Put the family's watchers before the root's own class. Its sons then get the same."""
    watchers = [each for each in WATCHERS if isinstance(root, each.__bases__[0])]
    root.__class__ = type(type(root).__name__, (*watchers, type(root)), {"__slots__": (), "recorder": recorder})
    return root
