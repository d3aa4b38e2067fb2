"""What the schemes that train another scheme have in common."""

from collections.abc import Collection, Iterable
from typing import ClassVar

import numpy as np

from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.resampler import Resampler as Resampler
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities

MAX_ITERATIONS = 1_000_000
BASE_HELP = "The scheme to train. Its own options follow --."


def used_by(members: Iterable[Classifier], header: Header) -> Collection[int]:
    """The attributes that any of these models uses; all, if one was trained under another header."""
    used: set[int] = set()
    for member in members:
        if len(used) == len(header.predictors) or not member.is_built or member.header.signature != header.signature:
            return header.predictors
        used.update(member.used_attributes())
    return used


@with_options
class Wrapper(PartlyPorted, Classifier):
    """A subclass declares `classifier`, the base learner. That is a template, which is copied and never trained."""

    randomizable: ClassVar[bool] = True

    @property
    def template(self) -> Classifier:
        base: Classifier = vars(self)["classifier"]
        return base

    @property
    def capabilities(self) -> Capabilities:
        """The base learner's. If that takes no weights, it is given a weighted sample."""
        return self.template.capabilities._replace(weights=True)

    def check_data(self, data: Instances) -> None:
        self.check_base(data)
        super().check_data(data)

    def check_base(self, data: Instances) -> None:
        """Refuse what the base learner would, apart from weights."""
        plain = data if self.template.capabilities.weights else data.with_weights(np.ones(len(data)))
        self.template.check_data(plain)

    def new_member(self, random: Random) -> Classifier:
        """An untrained base learner. One that has a seed gets the generator's next number."""
        return (
            self.template.fresh_copy(seed=random.next_int())
            if self.template.randomizable
            else self.template.fresh_copy()
        )

    def used_attributes(self) -> Collection[int]:
        """Those of the trained `members`, where a subclass keeps its models under that name."""
        members = vars(self).get("members")
        return used_by(members, self.header) if members else self.header.predictors

    @staticmethod
    def member_state(member: Classifier) -> dict[str, object]:
        return {"seed": vars(member)["seed"] if member.randomizable else None, "state": member.get_state()}

    def restore_member(self, header: Header, state: State) -> Classifier:
        seed = {"seed": state["seed"].index(least=-(2**31))} if self.template.randomizable else {}
        return self.template.fresh_copy(**seed).restore(header, state["state"])

    def get_options(self) -> list[str]:
        """Weka lists the options that every scheme has after -W."""
        tokens = super().get_options()
        inert = [token for each in self.list_options() if each.role == "inert" for token in each.tokens(self)]
        base = tokens.index("-W")
        return [*tokens[: base - len(inert)], *tokens[base : base + 2], *inert, *tokens[base + 2 :]]


@with_options
class OneModelWrapper(Wrapper):
    """Trains a single `model`, and is drawn as that."""

    model: Classifier = learnt()

    def used_attributes(self) -> Collection[int]:
        return used_by([self.model], self.header)

    def graph(self) -> str:
        return self.model.graph()
