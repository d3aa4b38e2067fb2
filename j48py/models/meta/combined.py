"""CombinedRegressor: a weighted sum of other regressors."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import choice, integer, optional, real
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.folds import Fold, inner_folds
from j48py.data.instances import Floats, Instances
from j48py.linear.combining import Combination, Combiner
from j48py.linear.regression import LARGEST_VALUE, weighted_rows
from j48py.linear.text import aligned_text
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities
from j48py.models.meta.committee import MEMBER_HELP, Committee
from j48py.models.meta.held_out import held_out, side_by_side
from j48py.models.registry import SCHEMES

DEFAULT_MEMBERS = ("LinearRegression", "M5P", "REPTree")


@with_options
class CombinedRegressor(Committee):
    """A weighted sum of regressors, whose weights are learnt from their cross-validated predictions."""

    members: tuple[Classifier, ...] = option(DEFAULT_MEMBERS, "-B", MEMBER_HELP, SCHEMES.kind, role="repeated")
    method: str = option("pcr", "-M", "How to weigh the members.", choice("bem", "gem", "lr", "lrc", "ridge", "pcr"))
    ridge: float | None = option(
        None, "-R", "The penalty of the method ridge. Left out, cross-validation chooses.", optional(real(0))
    )
    num_components: int | None = option(
        None, "-K", "The components of the method pcr. Left out, cross-validation chooses.", optional(integer(1))
    )
    num_folds: int = option(10, "-X", "The folds that the weights are learnt on.", integer(2))
    seed: int = option(1, "-S", "The seed of their shuffle.", integer())
    num_decimal_places: int = option(
        4, "-num-decimal-places", "Decimals of the printed weights.", integer(0, 100), shown="changed"
    )

    combination: Combination = learnt()

    def __init__(self, members: Iterable[Classifier | str] = DEFAULT_MEMBERS, **options: Any) -> None:
        self.__attrs_init__(members=members, **options)

    if TYPE_CHECKING:

        def __attrs_init__(self, **options: Any) -> None: ...

    @property
    def templates(self) -> Sequence[Classifier]:
        return self.members

    def check_options(self) -> None:
        super().check_options()
        for member in self.members:
            if not member.capabilities.numeric_class:
                raise OptionError(
                    f"-B (members) takes schemes for a numeric class, and {type(member).__name__} is none."
                )
        for method, flag, value in (
            ("ridge", "-R (ridge)", self.ridge),
            ("pcr", "-K (num_components)", self.num_components),
        ):
            if value is not None and self.method != method:
                raise OptionError(f"{flag} has no effect with -M (method) {self.method}. Use {method}, or remove it.")

    @property
    def capabilities(self) -> Capabilities:
        return super().capabilities._replace(nominal_class=False)

    @property
    def weights(self) -> Floats:
        """One for each member."""
        return self.combination.weights

    @property
    def intercept(self) -> float:
        return self.combination.intercept

    def learn(self, data: Instances) -> None:
        data = weighted_rows(data, type(self).__name__)
        self.fitted_members = self.fit_members(data)
        folds = [] if self.method == "bem" else inner_folds(len(data), self.num_folds, self.seed)
        combiner = Combiner(self.held_out_predictions(data, folds), data.class_values, data.weights, folds)
        tuning = [value for value in (self.ridge, self.num_components) if value is not None]
        self.combination = getattr(combiner, self.method)(*tuning)

    def held_out_predictions(self, data: Instances, folds: list[Fold]) -> Floats:
        """Rows by members: each row's predictions by members that were fitted without it."""
        predictions = side_by_side(self.fitted_members, data.values)
        # A constant member stays so. Its value in a fold falls as the test rows' mean rises, which is no real skill.
        varying = (predictions != predictions[0]).any(axis=0)
        if folds:
            rows, answers = held_out(self.members, data, folds)
            predictions[rows] = np.where(varying, answers, predictions[rows])
        usable = (np.abs(predictions) <= LARGEST_VALUE).all(axis=0)
        if not usable.all():
            raise DataError(
                f"member {usable.argmin() + 1} predicts no number for some rows, or one beyond {LARGEST_VALUE:g}. "
                "Remove it.",
                data.source,
            )
        return predictions

    def distributions(self, values: Floats) -> Floats:
        total = np.zeros((len(values), 1))
        with np.errstate(invalid="ignore", over="ignore"):  # an infinite value gives no answer, as in the members
            for weight, member in zip(self.weights, self.fitted_members, strict=True):
                total += weight * member.answers(values)
        return total + self.intercept

    def describe(self) -> str:
        _, intercept, ridge, count = self.combination
        method = self.method + ("" if ridge is None else f" (penalty {ridge:.4g})")
        method += "" if count is None else f" ({count} of {len(self.members)} components)"
        terms = zip(map(SCHEMES.specification, self.members), self.weights.tolist(), strict=True)
        equation = aligned_text(self.header.class_attribute.name, terms, intercept, self.num_decimal_places)
        members = "".join(
            f"\n\nMember {number}\n\n{str(member).strip()}" for number, member in enumerate(self.fitted_members, 1)
        )
        return f"Combined regressor: {method}\n\n{equation}{members}\n"

    def get_state(self) -> dict[str, Any]:
        return self.combination._asdict() | super().get_state()

    def set_state(self, state: State) -> None:
        super().set_state(state)
        ridge, count = state["ridge"], state["num_components"]
        self.combination = Combination(
            np.array(state["weights"].numbers(len(self.members))),
            state["intercept"].number(),
            None if ridge.is_null else ridge.number(least=0),
            None if count.is_null else count.index(),
        )
