"""Records the decisions of a real build, by listening to the loops that grow and prune."""

from j48py.core.errors import DataError, J48pyError, OptionError
from j48py.core.kinds import accept
from j48py.data.instances import Instances
from j48py.data.matching import as_instances
from j48py.models.registry import make_scheme
from j48py.models.trees.lmt import LMT
from j48py.trees.node import Node
from j48py.trees.observer import observer_for
from j48py.trees.walk import preorder
from j48py.views.subjects import LIMIT, as_tree, is_pair
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Trace


def trace(scheme: object, data: object, *, depth: int | None = None, node: int | None = None) -> Trace:
    """Build a copy of a scheme, given as an object or a Weka string, and keep each decision.

    A scikit-learn adapter takes its rows as (X, y) too.

    `depth` keeps those down to that depth. `node` keeps those at one node, and with `depth` so many levels below it.
    """
    depth, node = accept("depth", LIMIT, depth), accept("node", LIMIT, node)
    model = as_tree(make_scheme(scheme) if isinstance(scheme, str) else scheme, "trace").fresh_copy()
    if isinstance(model, LMT):
        raise J48pyError("LMT cannot be traced: its fitting and pruning are not recorded. Draw or explain its model.")
    recorders: dict[Node, Recorder] = {}  # a scheme may grow other trees on its way to the one that it keeps

    def observe(root: Node) -> Recorder:
        recorders[root] = Recorder(node or 0, 0 if depth is None and node is not None else depth, model.tie_margin)
        return recorders[root]

    before = observer_for.set(observe)
    try:
        model.build_classifier(_training_rows(scheme, data))
    finally:
        observer_for.reset(before)
    for each in [*recorders, model.root]:
        each.context.observer = None
    recorder = recorders.get(model.root)
    if recorder is None or any(each not in recorder.places for each in preorder(model.root)):
        raise J48pyError(f"{type(model).__name__} cannot be traced: not all of its nodes came from their tree's grow.")
    if node is not None and node >= len(recorder.places):
        raise OptionError(f"There is no node {node}: this build's run from 0 to {len(recorder.places) - 1}.")
    return recorder.finish(model)


def _training_rows(scheme: object, data: object) -> Instances:
    """An adapter makes its own table, since it sorts and weighs the classes."""
    if is_pair(data) and hasattr(scheme, "training_table"):
        table: Instances = scheme.training_table(*data)
        return table
    if getattr(scheme, "class_weight", None) is not None:
        raise DataError("To trace an adapter with a class_weight, give the rows as fit takes them: (X, y).")
    return as_instances(data)
