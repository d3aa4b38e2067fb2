"""Finds the public methods of the tree classes, and overrides one at a time."""

import importlib
import pkgutil
from types import FunctionType
from typing import NamedTuple

import j48py.trees
from j48py.linear.elimination import Eliminator
from j48py.trees import Candidates, Distribution, ModelSelection, Moments, Node, Split, SplitCriterion
from j48py.trees.cart.plane_node import RowBags
from j48py.trees.decision_list import PathRule
from j48py.trees.lmt.boosting import BoostingRun, LogisticBase
from j48py.trees.lmt.model import LogisticModel
from j48py.trees.lmt.pruning import WeakestLinks

BASES = (Node, Split, ModelSelection, SplitCriterion, Distribution, Moments, RowBags, Candidates, Eliminator, PathRule)
BASES += (LogisticBase, BoostingRun, LogisticModel, WeakestLinks)
# The class attributes through which a subclass brings in another.
HOOKS = ("split_class", "criterion", "info_gain_crit", "gain_ratio_crit", "entropy_crit", "eliminator")


class Method(NamedTuple):
    owner: type
    name: str

    @property
    def function(self):
        member = vars(self.owner)[self.name]
        return getattr(member, "fget", None) or getattr(member, "__func__", member)

    def replaced(self, function):
        """That function as the same kind of member: a method, a property and so on."""
        member = vars(self.owner)[self.name]
        return function if isinstance(member, FunctionType) else type(member)(function)

    def __str__(self):
        return f"{self.owner.__name__}.{self.name}"


def public_methods():
    found = pkgutil.walk_packages(j48py.trees.__path__, "j48py.trees.")
    methods = [
        Method(cls, name)
        for module in map(importlib.import_module, [*(each.name for each in found), Eliminator.__module__])
        for cls in vars(module).values()
        if isinstance(cls, type) and issubclass(cls, BASES) and cls.__module__ == module.__name__
        for name, member in vars(cls).items()
        if not name.startswith("_") and isinstance(member, FunctionType | property | classmethod | staticmethod)
    ]
    return [each for each in methods if each.function.__qualname__ == str(each)]  # not those that a class borrows


def subclass_with(cls, method, function):
    """One that overrides the method, or whose hooks lead to one that does. None if there is no way to."""
    body = {}
    if next((base for base in cls.__mro__ if method.name in vars(base)), None) is method.owner:
        body[method.name] = method.replaced(function)
    for hook in HOOKS:
        part = getattr(cls, hook, None)
        if isinstance(part, type) and (own := subclass_with(part, method, function)):
            body[hook] = own
        elif isinstance(part, BASES) and (own := subclass_with(type(part), method, function)):
            body[hook] = own()
    return type(f"Own{cls.__name__}", (cls,), {"__slots__": (), **body}) if body else None


def scheme_with(scheme, method, function):
    """A scheme like this one, whose trees or booster are of subclasses. None if no hook leads to the method."""
    root = scheme.make_tree() if hasattr(scheme, "make_tree") else None
    selection = root and getattr(root.context, "selection", None)
    node_class = root and subclass_with(type(root), method, function)
    selection_class = selection and subclass_with(type(selection), method, function)
    booster_class = hasattr(scheme, "make_booster") and subclass_with(LogisticBase, method, function)

    class Own(type(scheme)):
        def make_tree(self):
            tree = super().make_tree()
            tree.__class__ = node_class or type(tree)
            if selection_class:
                tree.context.selection.__class__ = selection_class
            return tree

        def make_booster(self):
            return (booster_class or LogisticBase)(**vars(super().make_booster()))

    return Own.from_options(scheme.get_options()) if node_class or selection_class or booster_class else None
