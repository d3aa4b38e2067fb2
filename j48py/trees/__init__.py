"""What trees are made of, and the classes that grow and prune each family."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.trees.c45.criteria import EntropyBasedSplitCrit as EntropyBasedSplitCrit
    from j48py.trees.c45.criteria import EntropySplitCrit as EntropySplitCrit
    from j48py.trees.c45.criteria import GainRatioSplitCrit as GainRatioSplitCrit
    from j48py.trees.c45.criteria import GiniSplitCrit as GiniSplitCrit
    from j48py.trees.c45.criteria import HellingerSplitCrit as HellingerSplitCrit
    from j48py.trees.c45.criteria import InfoGainSplitCrit as InfoGainSplitCrit
    from j48py.trees.c45.partial import PartialTree as PartialTree
    from j48py.trees.c45.pruning import C45PruneableClassifierTree as C45PruneableClassifierTree
    from j48py.trees.c45.reduced_error import PruneableClassifierTree as PruneableClassifierTree
    from j48py.trees.c45.selection import BinC45ModelSelection as BinC45ModelSelection
    from j48py.trees.c45.selection import C45ModelSelection as C45ModelSelection
    from j48py.trees.c45.selection import ModelSelection as ModelSelection
    from j48py.trees.c45.split_model import ClassifierSplitModel as ClassifierSplitModel
    from j48py.trees.c45.split_model import NoSplit as NoSplit
    from j48py.trees.c45.splits import BinC45Split as BinC45Split
    from j48py.trees.c45.splits import C45Split as C45Split
    from j48py.trees.c45.stats import add_errs as add_errs
    from j48py.trees.c45.tree import ClassifierTree as ClassifierTree
    from j48py.trees.candidates import Candidates as Candidates
    from j48py.trees.cart.node import RegressionNode as RegressionNode
    from j48py.trees.cart.plane_node import PlaneNode as PlaneNode
    from j48py.trees.criterion import Distributions as Distributions
    from j48py.trees.criterion import SplitCriterion as SplitCriterion
    from j48py.trees.distribution import Distribution as Distribution
    from j48py.trees.greedy import GreedyNode as GreedyNode
    from j48py.trees.m5.node import RuleNode as RuleNode
    from j48py.trees.m5.rule import Rule as Rule
    from j48py.trees.m5.split_info import Impurity as Impurity
    from j48py.trees.m5.split_info import YongSplitInfo as YongSplitInfo
    from j48py.trees.m5.training_set import TrainingSet as TrainingSet
    from j48py.trees.moments import Moments as Moments
    from j48py.trees.node import Node as Node
    from j48py.trees.rep.nominal import REPClassNode as REPClassNode
    from j48py.trees.rep.numeric import REPNumberNode as REPNumberNode
    from j48py.trees.shortcuts import plain_route as plain_route
    from j48py.trees.split import SharedSplit as SharedSplit
    from j48py.trees.split import Split as Split
    from j48py.trees.stump import StumpNode as StumpNode
    from j48py.trees.walk import branches as branches
    from j48py.trees.walk import leaves as leaves
    from j48py.trees.walk import postorder as postorder
    from j48py.trees.walk import preorder as preorder
    from j48py.trees.walk import reach as reach
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "node": "Node",
            "greedy": "GreedyNode",
            "split": "Split SharedSplit",
            "distribution": "Distribution",
            "moments": "Moments",
            "candidates": "Candidates",
            "criterion": "Distributions SplitCriterion",
            "shortcuts": "plain_route",
            "walk": "branches leaves postorder preorder reach",
            "c45.criteria": "EntropyBasedSplitCrit EntropySplitCrit GainRatioSplitCrit GiniSplitCrit "
            "HellingerSplitCrit InfoGainSplitCrit",
            "c45.partial": "PartialTree",
            "c45.pruning": "C45PruneableClassifierTree",
            "c45.reduced_error": "PruneableClassifierTree",
            "c45.selection": "BinC45ModelSelection C45ModelSelection ModelSelection",
            "c45.split_model": "ClassifierSplitModel NoSplit",
            "c45.splits": "BinC45Split C45Split",
            "c45.stats": "add_errs",
            "c45.tree": "ClassifierTree",
            "m5.node": "RuleNode",
            "m5.rule": "Rule",
            "m5.split_info": "Impurity YongSplitInfo",
            "m5.training_set": "TrainingSet",
            "rep.nominal": "REPClassNode",
            "rep.numeric": "REPNumberNode",
            "cart.node": "RegressionNode",
            "cart.plane_node": "PlaneNode",
            "stump": "StumpNode",
        },
    )
