"""What trees and rule lists have in common: they are made of nodes and tests, whose classes a user may have changed."""

from types import MemberDescriptorType

from j48py.core.errors import J48pyError
from j48py.core.overrides import all_stock, first_override, is_stock, require_stock, with_subclasses
from j48py.linear.model import LinearModel
from j48py.models.base import Classifier
from j48py.trees.decision_list import PathRule
from j48py.trees.distribution import Distribution
from j48py.trees.flattening import ANSWERING, ONCE, ROUTES
from j48py.trees.node import Node
from j48py.trees.split import Split

DECIDING = (*ROUTES, *ANSWERING, *ONCE, "cover")
BRANCHING = ("which_subset", "ways", "bound")
ABOVE_THE_TESTS = ("ways_on", "route", "cover")
SIDES = ("left_side", "right_side")
HOOKS = ("tree_class", "node_class", "selection_class", "split_class")


class MadeOfParts(Classifier):
    """Its text and its file describe the model that predicts, or say that they cannot."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        stock = next(base for base in cls.__mro__ if base.__module__.startswith("j48py."))
        for name in HOOKS if is_stock(cls, "make_tree", "make_selection", "learn") else ():
            if hasattr(cls, name) and not hasattr(stock, name):
                ways_in = [each for each in (*HOOKS, "make_tree") if hasattr(stock, each)]
                raise J48pyError(f"{stock.__name__} would never read {name}. Use {' or '.join(ways_in)}.")

    def _deciding_classes(self) -> set[type]:
        raise NotImplementedError

    def _require_stock_parts(self) -> None:
        """A model file names no code, so it would open as the stock model."""
        classes = _all_parts()
        if all(cls.__module__.startswith("j48py.") for cls in classes) and all_stock(classes, *DECIDING):
            return  # spares a walk
        for cls in self._deciding_classes():
            if not cls.__module__.startswith("j48py."):
                raise J48pyError(f"A {cls.__name__} cannot be saved: model files hold only j48py's trees. Use pickle.")
            require_stock(cls, "a model file", *DECIDING, advice="Subclass it instead, and use pickle.")

    def __str__(self) -> str:
        """No text can show leaves or tests that treat each row in their own way, so it says who does decide."""
        text = super().__str__()
        if not self.is_built or all_stock(_all_parts(), *ANSWERING, *BRANCHING, *ABOVE_THE_TESTS):  # spares a walk
            return text
        for cls in self._deciding_classes():
            if name := first_override(cls, *ANSWERING):
                return f"{text}\nPredictions come from {cls.__name__}.{name}, not from the leaves as printed.\n"
        if method := self._unprinted_branching():
            return f"{text}\nRows take their branches by {method}, not by the tests as printed.\n"
        return text

    def _unprinted_branching(self) -> str | None:
        """An override that chooses the branches of a test which still prints as the stock one."""
        for cls in () if all_stock(_all_parts(), *BRANCHING, *ABOVE_THE_TESTS) else self._deciding_classes():
            tests_an_attribute = isinstance(getattr(cls, "att_index", None), MemberDescriptorType)
            prints_as_stock = tests_an_attribute and is_stock(cls, *SIDES)
            if name := first_override(cls, *(BRANCHING if prints_as_stock else ABOVE_THE_TESTS)):
                return f"{cls.__name__}.{name}"
        return None


def _all_parts() -> list[type]:
    """The classes that any tree or rule could be made of, the user's among them."""
    return with_subclasses(Node, Split, Distribution, PathRule, LinearModel)
