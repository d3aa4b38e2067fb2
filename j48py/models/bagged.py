"""What Bagging and RandomForest have in common: the bags, and the estimates from the rows that they leave out."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from j48py.core.carry_over import carrying_over
from j48py.core.errors import DataError
from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.quoting import join_options
from j48py.core.state import State
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.data.resampler import Resampler
from j48py.kernels.base.random import Random
from j48py.models.averaging import Averaging
from j48py.models.base import NO_EFFECT, Classifier
from j48py.models.prior import prior_of
from j48py.models.registry import SCHEMES

if TYPE_CHECKING:
    from j48py.figures.per_class import ClassStatistics
    from j48py.figures.statistics import Statistics

Trainer = Callable[[Classifier, Order, Floats], Classifier]
OUT_OF_BAG_FLAGS = "-O -store-out-of-bag-predictions -output-out-of-bag-complexity-statistics"


@with_options
class Bagged(Averaging):
    """Each member is trained on a *bag*: rows drawn with replacement, in proportion to their weights.

    Under `calc_out_of_bag`, `out_of_bag_evaluation` has the figures and predictions of the rows that some bag lacked,
    each judged by the members that never saw it. A model file keeps only its text and its error.
    """

    bag_size_percent: int = option(100, "-P", "The size of each sample, in per cent of the rows.", integer(1, 100))
    calc_out_of_bag: bool = option(False, "-O", "Test each row on the models whose samples lack it.")
    store_out_of_bag_predictions: bool = option(False, "-store-out-of-bag-predictions", NO_EFFECT)
    output_out_of_bag_complexity_statistics: bool = option(
        False, "-output-out-of-bag-complexity-statistics", "Under -O, print the information scores too."
    )
    print_classifiers: bool = option(False, "-print", "Print every model.")

    out_of_bag_evaluation: "ClassStatistics | None" = learnt()
    _out_of_bag: dict[str, Any] | None = learnt()  # its "text" and its "error"

    @property
    def _weighs_copies(self) -> bool:
        """Whether a bag holds a row once, weighted by its number of draws."""
        return True

    def learn(self, data: Instances) -> None:
        size = int(len(data) * (self.bag_size_percent / 100))
        if not size:
            raise DataError(f"-P {self.bag_size_percent} of {len(data)} rows is no row at all. Raise it.", data.source)
        resampler, random = Resampler(data), Random(self.seed)
        members = [self.new_member(random) for _ in range(self.num_iterations)]

        def bag(index: int) -> tuple[Order, Floats]:
            draws = Random((self.seed + index + 2**31) % 2**32 - 2**31)  # Java's int wraps around
            return (
                resampler.counted(size, draws) if self._weighs_copies else (resampler.rows(size, draws), np.ones(size))
            )

        train = self._trainer(data, size)
        self._train_members(lambda index: train(members[index], *bag(index)), size * data.num_attributes)
        self.out_of_bag_evaluation = self._out_of_bag = None
        if self.calc_out_of_bag:
            self._test_out_of_bag(data, (bag(index)[0] for index in range(len(members))))

    def _trainer(self, data: Instances, bag_size: int) -> Trainer:
        pool = data._pool()
        return lambda member, rows, weights: member.train(data._drawn(rows, pool, weights))

    def _test_out_of_bag(self, data: Instances, bags: Iterator[Order]) -> None:
        from j48py.figures.per_class import ClassStatistics
        from j48py.figures.predictions import predictions_from

        left_out = (np.flatnonzero(np.bincount(bag, minlength=len(data)) == 0) for bag in bags)
        pairs = ((member, rows) for member, rows in zip(self.members, left_out, strict=True) if len(rows))
        with carrying_over():  # as in any test
            sums, counts = self._tally(len(data), ((rows, member.answers(data.values[rows])) for member, rows in pairs))
        voted = np.flatnonzero((counts > 0) | sums.any(axis=1))
        result = self.out_of_bag_evaluation = ClassStatistics(self.header)
        result.add(predictions_from(self._mean(sums, counts)[voted], data.take(voted), voted), prior_of(data))
        self._out_of_bag = self._summary_of(result)

    def _summary_of(self, result: "Statistics") -> dict[str, Any]:
        from j48py.figures import text

        hidden = frozenset() if self.output_out_of_bag_complexity_statistics else text.COMPLEXITY
        error = result.error_rate if result.header.class_attribute.is_nominal else result.mean_absolute_error
        return {"text": "".join(text.summary(result, text.SHOWN_BY_DEFAULT - hidden)), "error": error}

    def measure_out_of_bag_error(self) -> float:
        """The share misclassified, or the mean absolute error; −1 without `calc_out_of_bag`, as in Weka."""
        return -1.0 if self._out_of_bag is None else float(self._out_of_bag["error"])

    def measures(self) -> dict[str, float]:
        return {"measureOutOfBagError": self.measure_out_of_bag_error()}

    def describe(self) -> str:
        base = f"{SCHEMES.full_name(type(self.template))} {join_options(self.template.get_options())}"
        text = f"Bagging with {len(self.members)} iterations and base learner\n\n{base}"
        if self.print_classifiers:
            text += super().describe()
        return f"{text}\n\n*** Out-of-bag estimates ***\n\n{self._out_of_bag['text']}" if self._out_of_bag else text

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | ({"out_of_bag": self._out_of_bag} if self._out_of_bag else {})

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.out_of_bag_evaluation = self._out_of_bag = None
        if not (saved := state["out_of_bag"]).is_null:
            self._out_of_bag = {"text": saved["text"].text(), "error": saved["error"].number(finite=False)}
