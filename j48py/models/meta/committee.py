"""What the schemes that combine several different schemes have in common."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from j48py.core.errors import OptionError
from j48py.core.lacking import PartlyPorted
from j48py.core.nested import nested_kind
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.threads import thread_map
from j48py.data.instances import Instances
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.held_out import worth_threads
from j48py.models.meta.weights import unweighted
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import used_by

MEMBER_HELP = "A scheme to combine, with its options. Give one for each."


def members_option() -> Any:
    return option(("ZeroR",), "-B", MEMBER_HELP, nested_kind(SCHEMES), role="repeated")


@with_options
class Committee(PartlyPorted, Classifier):
    """A subclass gives its `templates`, which are copied and never trained. Their own seeds are left alone."""

    randomizable: ClassVar[bool] = True

    fitted_members: list[Classifier] = learnt()

    @property
    def templates(self) -> Sequence[Classifier]:
        raise NotImplementedError

    def check_options(self) -> None:
        if not self.templates:
            raise OptionError(f"{type(self).__name__} has no members. Give at least one, with -B.")

    @property
    def capabilities(self) -> Capabilities:
        """What all the members can do."""
        shared = Capabilities(*map(all, zip(*(member.capabilities for member in self.templates), strict=True)))
        return shared._replace(needs_rows=True)

    def check_data(self, data: Instances) -> None:
        """A member's refusal names the member. Weights are for it to refuse only if it would be handed them."""
        self.check_options()
        own = self.capabilities
        for member in self.templates:
            member.check_data(unweighted(data) if own.weights and not member.capabilities.weights else data)
        own.check(data, type(self).__name__)

    def fit_members(self, data: Instances) -> list[Classifier]:
        return thread_map(
            lambda member: member.fresh_copy().train(self.rows_of(member, data)),
            self.templates,
            worthwhile=worth_threads(self.templates, data),
        )

    def rows_of(self, member: Classifier, data: Instances) -> Instances:
        """What that member is trained on."""
        return data

    def used_attributes(self) -> Collection[int]:
        return used_by(self.fitted_members, self.header)

    def get_state(self) -> dict[str, Any]:
        return {"members": [member.get_state() for member in self.fitted_members]}

    def set_state(self, state: State) -> None:
        saved = zip(self.templates, state["members"].items(len(self.templates)), strict=True)
        self.fitted_members = [member.fresh_copy().restore(self.header, each) for member, each in saved]
