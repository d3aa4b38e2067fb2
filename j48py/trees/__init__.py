"""What trees are made of, and the classes that grow and prune each family."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.trees.c45.criteria import GainRatioSplitCrit as GainRatioSplitCrit
    from j48py.trees.c45.criteria import InfoGainSplitCrit as InfoGainSplitCrit
    from j48py.trees.c45.pruning import C45PruneableClassifierTree as C45PruneableClassifierTree
    from j48py.trees.c45.reduced_error import PruneableClassifierTree as PruneableClassifierTree
    from j48py.trees.c45.selection import BinC45ModelSelection as BinC45ModelSelection
    from j48py.trees.c45.selection import C45ModelSelection as C45ModelSelection
    from j48py.trees.c45.selection import ModelSelection as ModelSelection
    from j48py.trees.c45.splits import BinC45Split as BinC45Split
    from j48py.trees.c45.splits import C45Split as C45Split
    from j48py.trees.c45.splits import ClassifierSplitModel as ClassifierSplitModel
    from j48py.trees.c45.splits import NoSplit as NoSplit
    from j48py.trees.c45.stats import add_errs as add_errs
    from j48py.trees.c45.tree import ClassifierTree as ClassifierTree
    from j48py.trees.distribution import Distribution as Distribution
    from j48py.trees.m5.node import RuleNode as RuleNode
    from j48py.trees.m5.rule import Rule as Rule
    from j48py.trees.m5.split_info import YongSplitInfo as YongSplitInfo
    from j48py.trees.m5.training_set import TrainingSet as TrainingSet
    from j48py.trees.node import Node as Node
    from j48py.trees.split import Split as Split
    from j48py.trees.walk import branches as branches
    from j48py.trees.walk import leaves as leaves
    from j48py.trees.walk import postorder as postorder
    from j48py.trees.walk import preorder as preorder
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "node": "Node",
            "split": "Split",
            "distribution": "Distribution",
            "walk": "branches leaves postorder preorder",
            "c45.criteria": "GainRatioSplitCrit InfoGainSplitCrit",
            "c45.pruning": "C45PruneableClassifierTree",
            "c45.reduced_error": "PruneableClassifierTree",
            "c45.selection": "BinC45ModelSelection C45ModelSelection ModelSelection",
            "c45.splits": "BinC45Split C45Split ClassifierSplitModel NoSplit",
            "c45.stats": "add_errs",
            "c45.tree": "ClassifierTree",
            "m5.node": "RuleNode",
            "m5.rule": "Rule",
            "m5.split_info": "YongSplitInfo",
            "m5.training_set": "TrainingSet",
        },
    )
