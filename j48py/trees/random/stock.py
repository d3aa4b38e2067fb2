"""When the kernel may stand in for a random tree's nodes."""

from j48py.core.overrides import is_stock, is_wholly_stock
from j48py.data.header import Header
from j48py.trees.candidates import Candidates
from j48py.trees.distribution import Distribution
from j48py.trees.observer import observer_for
from j48py.trees.random.node import RandomNode
from j48py.trees.random.nominal import RandomClassNode
from j48py.trees.random.numeric import RandomNumberNode
from j48py.trees.random.packing import PREDICTING
from j48py.trees.rep.criteria import EntropyReduction, REPMoments, VarianceReduction
from j48py.trees.rep.node import REPSplit
from j48py.trees.shortcuts import may_skip

# For each stock class of node: its criterion, and the table which that judges.
_PARTS: dict[type, tuple[type, type]] = {
    RandomClassNode: (EntropyReduction, Distribution),
    RandomNumberNode: (VarianceReduction, REPMoments),
}
_OF_NODES, _OF_SPLITS = (
    [name for name in PREDICTING if hasattr(cls, name.rpartition(".")[2])] for cls in (RandomNode, REPSplit)
)


def node_class(header: Header) -> type[RandomNode]:
    return RandomClassNode if header.class_attribute.is_nominal else RandomNumberNode


def grows_as_stock(root: RandomNode, header: Header) -> bool:
    """Whether nothing about this root is a user's, and no trace is listening."""
    if type(root) is not node_class(header) or observer_for.get() or not may_skip(root):
        return False
    criterion, table = _PARTS[type(root)]
    is_own = type(root.criterion) is criterion and is_stock(root.criterion, "split_crit_value", "prior")
    return is_own and REPSplit.strict and is_wholly_stock(type(root), criterion, table, REPSplit, Candidates)


def predicts_as_stock(header: Header) -> bool:
    """For a tree that is kept as arrays. A method may have been patched since it was grown."""
    return may_skip(node_class(header), *_OF_NODES) and is_stock(REPSplit, *_OF_SPLITS)
