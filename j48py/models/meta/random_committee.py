"""RandomCommittee and RandomSubSpace: models that all get every row, and differ by their seeds or their attributes."""

from typing import Any, ClassVar

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.kinds import real
from j48py.core.options import option, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.filters.attribute.remove import Remove
from j48py.models.averaging import Averaging
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.filtered import FilteredClassifier
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP


@with_options
class RandomCommittee(Averaging):
    """Trains the base learner with different seeds, and averages the answers."""

    classifier: Classifier = option("RandomTree", "-W", BASE_HELP, SCHEMES.kind, role="base")

    @property
    def capabilities(self) -> Capabilities:
        return self.classifier.capabilities

    def check_options(self) -> None:
        if not self.classifier.randomizable:
            raise OptionError(
                f"RandomCommittee needs a scheme with a seed, and {self.classifier!r} has none. Use Bagging."
            )

    def learn(self, data: Instances) -> None:
        random = data.get_random_number_generator(self.seed)
        members = [self.new_member(random) for _ in range(self.num_iterations)]
        self._train_members(lambda index: members[index].train(data), data.values.size)


@with_options
class RandomSubSpace(Averaging):
    """Trains the base learner on random subsets of the attributes, and averages the answers."""

    flag_order: ClassVar[str] = "-P"

    sub_space_size: float = option(0.5, "-P", "How many attributes each model gets; below 1, their share.", real(0))
    classifier: Classifier = option("REPTree", "-W", BASE_HELP, SCHEMES.kind, role="base")

    def learn(self, data: Instances) -> None:
        random, members = data.get_random_number_generator(self.seed), []
        positions = np.array(self.header.predictors, np.int64) + 1
        count = max(int(self.sub_space_size * (len(positions) if self.sub_space_size < 1 else 1) + 0.5), 1)
        for _ in range(self.num_iterations):
            seed = random.next_int()
            random.shuffle(positions)
            members.append(self._member(seed, ",".join(map(str, [*positions[:count], self.header.class_index + 1]))))
        self._train_members(lambda index: members[index].train(data), data.values.size)

    def _member(self, seed: int, kept: str) -> FilteredClassifier:
        subset = Remove(invert_selection=True, attribute_indices=kept)
        return FilteredClassifier(filter=subset, seed=seed, classifier=self.classifier)

    @staticmethod
    def member_state(member: Any) -> dict[str, object]:
        return {**Averaging.member_state(member), "kept": member.filter.attribute_indices}

    def restore_member(self, header: Header, state: State) -> Classifier:
        return self._member(state["seed"].index(least=-(2**31)), state["kept"].text()).restore(header, state["state"])
