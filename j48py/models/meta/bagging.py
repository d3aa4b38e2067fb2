"""Bagging: the mean answer of models trained on random samples."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.quoting import join_options
from j48py.core.state import State
from j48py.core.threads import thread_map
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.models.base import NO_EFFECT, Classifier
from j48py.models.meta.wrapper import BASE_HELP, MAX_ITERATIONS, Resampler, Wrapper
from j48py.models.registry import SCHEMES

HEADROOM = 2.0**20  # keeps a sum of huge predictions finite, and changes no digit


@with_options
class Bagging(Wrapper):
    """Trains the base learner on bootstrap samples, and averages the answers."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-represent-copies-using-weights": ("one weighted row for its copies", "separate copies, without it"),
    } | dict.fromkeys(
        ["-O", "-store-out-of-bag-predictions", "-output-out-of-bag-complexity-statistics"],
        ("out-of-bag estimates", "cross-validation"),
    )

    bag_size_percent: int = option(100, "-P", "The size of each sample, in per cent of the rows.", integer(1, 100))
    print_classifiers: bool = option(False, "-print", "Print every model.")
    seed: int = option(1, "-S", "The seed for the samples.", integer())
    num_execution_slots: int = option(1, "-num-slots", NO_EFFECT, integer(0))
    num_iterations: int = option(10, "-I", "The number of models.", integer(1, MAX_ITERATIONS))
    classifier: Classifier = option("REPTree", "-W", BASE_HELP, SCHEMES.kind, role="base")

    members: list[Classifier] = learnt()

    def learn(self, data: Instances) -> None:
        size = int(len(data) * (self.bag_size_percent / 100))
        if not size:
            raise DataError(f"-P {self.bag_size_percent} of {len(data)} rows is no row at all. Raise it.", data.source)
        resampler, random = Resampler(data), Random(self.seed)
        members = [self.new_member(random) for _ in range(self.num_iterations)]

        def train(index: int) -> Classifier:
            bag_seed = (self.seed + index + 2**31) % 2**32 - 2**31  # Java's int wraps around
            return members[index].train(resampler.sample(size, Random(bag_seed)))

        threaded = self.is_worth_threads(size * data.num_attributes)
        self.members = thread_map(train, range(len(members)), worthwhile=threaded)

    def distributions(self, values: Floats) -> Floats:
        sums = np.zeros((len(values), self.header.num_classes))
        if self.header.class_attribute.is_nominal:
            for member in self.members:
                sums += member.answers(values)
            totals = sums.cumsum(axis=1)[:, -1:]  # one at a time, as in Weka
            np.divide(sums, totals, out=sums, where=totals >= EPSILON)
            return sums
        counts = np.zeros_like(sums)
        for member in self.members:
            predicted = member.answers(values) / HEADROOM
            known = predicted == predicted
            np.add(sums, predicted, out=sums, where=known)
            counts += known
        return np.divide(sums, counts / HEADROOM, out=np.full_like(sums, np.nan), where=counts > 0)

    def describe(self) -> str:
        base = f"{SCHEMES.full_name(type(self.classifier))} {join_options(self.classifier.get_options())}"
        text = f"Bagging with {len(self.members)} iterations and base learner\n\n{base}"
        if self.print_classifiers:
            text += "All the base classifiers: \n\n" + "".join(f"{member}\n\n" for member in self.members)
        return text

    def get_state(self) -> dict[str, Any]:
        return {"members": [self.member_state(member) for member in self.members]}

    def set_state(self, state: State) -> None:
        self.members = [self.restore_member(self.header, each) for each in state["members"].items(least=1)]
