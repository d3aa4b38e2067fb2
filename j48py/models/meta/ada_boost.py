"""AdaBoostM1: models trained in turn, each on the rows that the ones before got wrong."""

import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from j48py.core.compare import EPSILON, at_least
from j48py.core.errors import DataError, J48pyError
from j48py.core.kinds import integer
from j48py.core.numbers import two_decimals
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import all_stock, is_stock
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.predict.ensembles import add_votes, error_rate, logs_to_probabilities, reweighted, stump_answers
from j48py.kernels.predict.flat_tree import first_best
from j48py.models.base import CLASS_METHODS, ROW_READERS, Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.registry import SCHEMES
from j48py.models.rules.zero_r import ZeroR
from j48py.models.trees.decision_stump import DecisionStump, testable
from j48py.models.wrapper import BASE_HELP, MAX_ITERATIONS, Resampler, Wrapper
from j48py.trees.flattening import BY_ROW, ONCE, ROUTES
from j48py.trees.shortcuts import may_skip
from j48py.trees.stump import StumpNode, StumpSplit, stump_rows

MAX_SAMPLES = 10  # in one round, while the model makes no error
STUMPS_AT_ONCE = 16

# Weights -> the model trained on them, its error, and the class that it gives each row.
Round = Callable[[Floats], tuple[Classifier, float, Floats]]


@with_options
class AdaBoostM1(Wrapper):
    """Freund and Schapire's boosting, for a nominal class."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-resume": ("boosting on after training", "to train afresh with a greater -I")
    }

    use_resampling: bool = option(False, "-Q", "Train each model on a weighted sample, not on weighted rows.")
    weight_threshold: int = option(
        100, "-P", "Train on the heaviest rows with this per cent of the weight.", integer(0)
    )
    seed: int = option(1, "-S", "The seed for samples and for the base learner.", integer())
    num_iterations: int = option(10, "-I", "The most models.", integer(1, MAX_ITERATIONS))
    classifier: Classifier = option("DecisionStump", "-W", BASE_HELP, SCHEMES.kind, role="base")

    members: list[Classifier] = learnt()
    # Each member's vote. One that is alone answers by itself, and may have the vote 0.
    betas: list[float] = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(numeric_class=False, needs_rows=True)

    def check_data(self, data: Instances) -> None:
        if data.class_attribute.is_numeric:  # whatever the base learner says
            self.capabilities.check_header(data.header, type(self).__name__, data.source)
        super().check_data(data)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if not self.header.predictors:
            self.members, self.betas = [ZeroR().train(data)], [0.0]
            return
        if not data.weights.any():
            raise DataError(
                "every row has the weight 0, so there is nothing to boost. Give some a weight.", data.source
            )
        classes, members, betas = data.class_values.copy(), list[Classifier](), []
        weights = data.weights / data.sum_of_weights if self._resamples else data.weights
        train = self._stump_round(data, classes) if self._sorts_once else self._round(data, classes)
        for _ in range(self.num_iterations):
            member, error, predicted = train(weights)
            if at_least(error, 0.5) or error < EPSILON:
                if not members:
                    members, betas = [member], [0.0]
                break
            odds = (1 - error) / error
            members.append(member)
            betas.append(math.log(odds))
            weights = reweighted(predicted, classes, weights, odds)
        self.members, self.betas = members, betas

    @property
    def _resamples(self) -> bool:
        return self.use_resampling or not self.classifier.capabilities.weights

    @property
    def _of_stumps(self) -> bool:
        """Whether the members can predict as plain numbers."""
        is_own = type(self.classifier) is DecisionStump and may_skip(DecisionStump, *ROW_READERS, "make_tree")
        by_row = (*ROUTES, *BY_ROW, *ONCE, "distributions", "distribution_for_instance")
        return is_own and all_stock([StumpNode, StumpSplit], *by_row) and bool(testable(self.header))

    @property
    def _sorts_once(self) -> bool:
        builds_as_stock = is_stock(DecisionStump, "build_classifier", "learn") and is_stock(
            StumpNode, "plant", "build_tree"
        )
        return self._of_stumps and builds_as_stock and self.weight_threshold >= 100 and not self.use_resampling

    def _round(self, data: Instances, classes: Floats) -> Round:
        random = Random(self.seed)

        def judged(member: Classifier, weights: Floats) -> tuple[Classifier, float, Floats]:
            """The error goes by the exactly most probable class, as in an Evaluation."""
            distributions = member.answers(data.values)
            error = error_rate(first_best(distributions, 0.0), classes, weights)
            if is_stock(member, "Classifier.classifications", *CLASS_METHODS):
                return member, error, first_best(distributions, member.tie_margin)
            return member, error, np.ascontiguousarray(member.decisions(data.values))

        def train(weights: Floats) -> tuple[Classifier, float, Floats]:
            rows = self._heaviest(Instances.trusted(data.header, data.values, weights, data.source))
            if not self._resamples:
                return judged(self.new_member(random).train(rows), weights)
            resampler = Resampler(rows)
            for _ in range(MAX_SAMPLES):
                result = judged(self.classifier.fresh_copy().train(resampler.sample(len(rows), random)), weights)
                if result[1] >= EPSILON:
                    break
            return result

        return train

    def _stump_round(self, data: Instances, classes: Floats) -> Round:
        """The same as `_round`, for stumps that see all rows: those are sorted once."""
        rows = stump_rows(data, any_weights=True)

        def train(weights: Floats) -> tuple[Classifier, float, Floats]:
            stump: Any = self.classifier.fresh_copy()
            vars(stump).update(header=data.header, training_prior=None, root=StumpNode())
            rows._reweigh(weights)
            stump.root.build_tree(rows)
            predicted = stump_answers(data.values, [stump.as_rule()])[0]
            return stump, error_rate(predicted, classes, weights), predicted

        return train

    def _heaviest(self, data: Instances) -> Instances:
        """The rows that hold `weight_threshold` per cent of the weight, heaviest first, and any as heavy as those."""
        if self.weight_threshold >= 100:
            return data
        order = sorted_order(data.weights)[::-1]
        weights = data.weights[order]
        enough = weights.cumsum()[:-1] > data.sum_of_weights * (self.weight_threshold / 100)
        ends = np.flatnonzero(enough & (weights[:-1] != weights[1:]))
        return data.take(order[: ends[0] + 1] if len(ends) else order)

    def distributions(self, values: Floats) -> Floats:
        if len(self.members) == 1:
            return self.members[0].answers(values)
        stumps: list[Any] = self.members
        sums, betas = np.zeros((len(values), self.header.num_classes)), np.array(self.betas)
        if len(betas) != len(stumps):
            raise J48pyError("AdaBoostM1 needs one of its betas for each of its members.")
        if self._of_stumps and all(len(stump.root.sons) == 3 for stump in stumps):
            rules = [stump.as_rule() for stump in stumps]
            for first in range(0, len(betas), STUMPS_AT_ONCE):
                add_votes(sums, stump_answers(values, rules[first : first + STUMPS_AT_ONCE]), betas[first:])
        else:
            for index, member in enumerate(self.members):
                add_votes(sums, np.ascontiguousarray(member.decisions(values))[None], betas[index:])
        logs_to_probabilities(sums)
        return sums

    def describe(self) -> str:
        first = self.members[0]
        if isinstance(first, ZeroR) and not self.header.predictors:
            return first.describe_in_place_of("AdaBoostM1")
        if len(self.members) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{first}\n"
        pairs = zip(self.members, self.betas, strict=True)
        models = "".join(f"{member}\n\nWeight: {two_decimals(beta)}\n\n" for member, beta in pairs)
        count = len(self.members)
        return f"AdaBoostM1: Base classifiers and their weights: \n\n{models}Number of performed Iterations: {count}\n"

    def get_state(self) -> dict[str, Any]:
        return {"members": [self.member_state(member) for member in self.members], "betas": self.betas}

    def set_state(self, state: State) -> None:
        saved = state["members"].items(least=1)
        if self.header.predictors:
            members = [self.restore_member(self.header, each) for each in saved]
        else:
            members = [ZeroR().restore(self.header, saved[0]["state"])]
        self.members, self.betas = members, state["betas"].numbers(len(members), least=0)
