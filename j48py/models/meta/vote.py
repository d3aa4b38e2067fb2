"""Vote: several schemes, whose answers are combined by a fixed rule."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import ClassVar

import numpy as np

from j48py.core.errors import DataError
from j48py.core.kinds import choice, integer
from j48py.core.nested import name_and_options
from j48py.core.options import option, with_options
from j48py.core.sums import running_sum
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.flat_tree import first_best
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.committee import Committee, members_option
from j48py.models.meta.weights import rows_for
from j48py.models.registry import SCHEMES

TITLES = {
    "AVG": "Average",
    "PROD": "Product",
    "MAJ": "Majority Voting",
    "MIN": "Minimum",
    "MAX": "Maximum",
    "MED": "Median",
}
RULES = choice(*TITLES)


@with_options
class Vote(Committee):
    """Trains each member on all rows, and combines their answers by a rule."""

    flag_order: ClassVar[str] = "-S -B -output-debug-info -do-not-check-capabilities -num-decimal-places -batch-size"
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-P": ("a member from a model file", "-B, to train it")}

    seed: int = option(1, "-S", "The seed of the sample for a member that takes no weights.", integer())
    classifiers: tuple[Classifier, ...] = members_option()
    combination_rule: str = option(
        "AVG",
        "-R",
        "How to combine. PROD and MAJ need a nominal class, and MED a numeric one.",
        RULES._replace(accept=lambda name: RULES.accept(str(name).upper())),
    )
    do_not_print_models: bool = option(False, "-do-not-print", "Do not print the members' models.")

    @property
    def templates(self) -> Sequence[Classifier]:
        return self.classifiers

    @property
    def capabilities(self) -> Capabilities:
        shared, rule = super().capabilities, self.combination_rule
        return shared._replace(
            nominal_class=shared.nominal_class and rule != "MED",
            numeric_class=shared.numeric_class and rule not in ("PROD", "MAJ"),
            weights=True,
        )

    def check_data(self, data: Instances) -> None:
        target = data.class_attribute
        if self.combination_rule in (("PROD", "MAJ") if target.is_numeric else ("MED",)):
            raise DataError(
                f"-R {self.combination_rule} cannot combine the {target.type} class {target.name!r}. "
                "Use AVG, MIN or MAX.",
                data.source,
            )
        super().check_data(data)

    def learn(self, data: Instances) -> None:
        self.fitted_members = self.fit_members(data.without_missing_class())

    def rows_of(self, member: Classifier, data: Instances) -> Instances:
        return rows_for(member, data, self.seed)

    def distributions(self, values: Floats) -> Floats:
        answers = np.array([member.answers(values) for member in self.fitted_members])
        if self.header.class_attribute.is_numeric:
            return self.combine_numbers(answers)
        return self.combine_probabilities(answers)

    def combine_probabilities(self, answers: Floats) -> Floats:
        """Members by rows by classes, as rows by classes. A member that has no answer gives all 0."""
        match self.combination_rule:
            case "PROD":
                answered = answers.any(axis=2, keepdims=True)
                return _normalised(np.where(answered, answers, 1).prod(axis=0) * answered.any(axis=0))
            case "MIN":
                return _normalised(answers.min(axis=0))
            case "MAX":
                return _normalised(answers.max(axis=0))
            case "MAJ":
                return _majority(answers)
        return _normalised(_summed(answers))

    def combine_numbers(self, answers: Floats) -> Floats:
        """Members by rows by 1, as rows by 1. Missing predictions are skipped."""
        known = answers == answers
        counts = known.sum(axis=0)
        if self.combination_rule == "AVG":
            with np.errstate(over="ignore", invalid="ignore"):
                mean = _summed(np.where(known, answers, 0)) / counts
                return np.where(np.isinf(mean), _summed(np.where(known, answers / counts, 0)), mean)
        place = {"MIN": 0 * counts, "MAX": counts - 1, "MED": (counts - 1) // 2}[self.combination_rule]
        chosen: Floats = np.take_along_axis(np.sort(answers, axis=0), place[None], axis=0)[0]
        return chosen

    def describe(self) -> str:
        members = "".join(f"\t{name_and_options(SCHEMES, member)}\n" for member in self.classifiers)
        text = (
            f"Vote combines the probability distributions of these base learners:\n{members}"
            f"using the '{TITLES[self.combination_rule]}' combination rule \n"
        )
        if self.do_not_print_models:
            return text
        return text + "\nAll the models:\n\n" + "".join(f"{member}\n" for member in self.fitted_members)


def _majority(answers: Floats) -> Floats:
    """A member votes for all its most probable classes. On a tie the average decides, among all classes."""
    votes = ((answers == answers.max(axis=2, keepdims=True)) & (answers > 0)).sum(axis=0)
    leaders = votes == votes.max(axis=1, keepdims=True)
    is_clear = (leaders.sum(axis=1) == 1) & votes.any(axis=1)
    winners = np.where(is_clear, votes.argmax(axis=1), first_best(_normalised(_summed(answers)), 0.0))
    return np.equal(winners[:, None], np.arange(answers.shape[2])).astype(np.float64)


def _summed(answers: Floats) -> Floats:
    """Member by member, as in Weka."""
    total: Floats = reduce(np.add, answers)
    return total


def _normalised(table: Floats) -> Floats:
    """Twice, as in Weka, since the last bit settles ties. A row of zeros stays so."""
    for _ in range(2):
        totals = running_sum(table, 1)[:, None]
        table = table / np.where(totals > 0, totals, 1)
    return table
