"""SMO: a support vector machine for each pair of classes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import choice, integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import column, fixed
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import has_foreign_methods
from j48py.core.registry import Registry
from j48py.core.state import State
from j48py.core.threads import thread_count, thread_map
from j48py.data import folds
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.nominal_to_binary import UnsupervisedNominalToBinary
from j48py.filters.attribute.replace_missing import ReplaceMissingValues
from j48py.filters.attribute.scaling import Normalize, Standardize
from j48py.filters.base import Filter
from j48py.kernels.base.random import Random
from j48py.kernels.rivals.gram import Gram
from j48py.kernels.rivals.smo import Solver, machine_outputs
from j48py.models.base import NO_EFFECT
from j48py.models.capabilities import Capabilities
from j48py.models.functions.logistic import Logistic
from j48py.models.functions.pairwise import coupled, vote_shares
from j48py.models.functions.support_vector import KERNELS, Kernel, PolyKernel, RBFKernel
from j48py.models.numeric_scheme import NumericScheme

SCALERS: dict[str, tuple[type[Filter], ...]] = {"normalize": (Normalize,), "standardize": (Standardize,), "none": ()}
# Kernel values, of 16 bytes each, that all threads together cache. A linear machine asks only for its free rows, of
# which there are about as many as columns.
CACHED, CACHED_IF_LINEAR, CACHED_FOR_A_CELL = 1 << 23, 1 << 19, 4
# A step of about 1 would be lost in the rounding of a larger α.
LARGEST_ALPHA = 1e15
MAX_CLASSES = 1000
CALIBRATORS = Registry(
    "calibrator", Logistic, {"weka.classifiers.functions.Logistic": f"{Logistic.__module__}:Logistic"}, {}
)


class Machine(NamedTuple):
    """Its output, Σ coefficient · term − bias, votes for the second class if it is positive, and else for the first.

    A term is a column's number if the kernel is linear, and else a support vector's.
    """

    first: int
    second: int
    terms: NDArray[np.int64]
    coefficients: Floats
    listing: list[int]  # the order in which the terms print
    bias: float
    evaluations: int  # of the kernel; −1 if not counted
    uses: int
    weight: float = 0.0  # of its training rows
    calibrator: Logistic | None = None


@with_options
class SMO(PartlyPorted, NumericScheme):
    """Support vector machines, trained by sequential minimal optimisation."""

    cells_worth_threads = 10_000
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-no-checks": ("skipping the filters", "-N 2")}

    c: float = option(1.0, "-C", "The cost of a row on the wrong side of the margin.", real(0, strictly=True))
    tolerance_parameter: float = option(1e-3, "-L", "How far a row may be from optimal.", real(0, strictly=True))
    epsilon: float = option(1e-12, "-P", "The least relative step.", real(0, strictly=True))
    filter_type: str = option(
        "normalize", "-N", "How the columns are scaled.", choice(tokens=dict(zip(SCALERS, "012", strict=True)))
    )
    build_calibration_models: bool = option(False, "-M", "Turn the outputs into probabilities, by the calibrator.")
    num_folds: int = option(-1, "-V", "The folds whose outputs calibrate; -1 takes the training rows'.", integer(-1))
    random_seed: int = option(1, "-W", "Decides the rows' order.", integer())
    kernel: Kernel = option("PolyKernel", "-K", "PolyKernel or RBFKernel, with its options.", KERNELS.kind)
    calibrator: Logistic = option("Logistic", "-calibrator", "Logistic, with its options.", CALIBRATORS.kind)
    num_decimal_places: int = option(
        2, "-num-decimal-places", NO_EFFECT, integer(0, 100), role="inert", shown="changed"
    )

    # One for each pair of classes of which either has rows.
    machines: tuple[Machine, ...] = learnt()
    # The filtered rows that the machines refer to, without the class; None if they are linear.
    support_vectors: Floats | None = learnt()
    _outputs: "_Outputs" = learnt()

    @property
    def filter_classes(self) -> tuple[type[Filter], ...]:  # type: ignore[override]
        return (ReplaceMissingValues, UnsupervisedNominalToBinary, *SCALERS[self.filter_type])

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, infinite_values=False)

    def check_options(self) -> None:
        if has_foreign_methods(self.kernel) or not isinstance(self.kernel, PolyKernel | RBFKernel):
            raise OptionError(
                f"SMO cannot follow the kernel {type(self.kernel).__name__}. Use PolyKernel or RBFKernel."
            )

    def learn(self, data: Instances) -> None:
        data = data.take(np.flatnonzero((data.weights > 0) & ~np.isnan(data.class_values)))
        if not len(data):
            raise DataError("every row with a class weighs 0, so SMO has nothing to learn from.", data.source)
        if self.c * float(data.weights.max()) > LARGEST_ALPHA:
            raise DataError(f"SMO's -C times a weight may be {LARGEST_ALPHA:g} at most. Lower either.", data.source)
        if data.num_classes > MAX_CLASSES:
            raise DataError(f"SMO takes up to {MAX_CLASSES} classes, as it trains every pair. Merge some.", data.source)
        data, random = self.fit_filters(data), Random(self.random_seed)
        inputs = data.values.take(data.header.predictors, axis=1)
        data = Instances.trusted(Header([data.class_attribute]), data.values[:, [data.class_index]], data.weights)
        of_class = [np.flatnonzero(data.class_values == label) for label in range(data.num_classes)]
        pairs = []
        for first, second in combinations(range(data.num_classes), 2):
            random.shuffle(rows := np.concatenate([of_class[first], of_class[second]], dtype=np.int64))
            pairs += [(first, second, rows)] if len(rows) else []
        # Small machines spend most of their time in Python.
        in_parallel = len(pairs) > 1 and len(data) > 50 * data.num_classes and self.is_worth_threads(inputs.size)
        cached = CACHED_IF_LINEAR if self.kernel.is_linear else CACHED // (thread_count() if in_parallel else 1)
        trainer = _Trainer(self, data, inputs, cached)
        machines = thread_map(lambda pair: trainer.calibrated_machine(*pair), pairs, worthwhile=in_parallel)
        if self.kernel.is_linear:
            self._adopt(machines, None)
        else:
            used = np.unique(np.concatenate([np.empty(0, np.int64), *(each.terms for each in machines)]))
            self._adopt([each._replace(terms=used.searchsorted(each.terms)) for each in machines], inputs[used])

    def _adopt(self, machines: list[Machine], vectors: Floats | None) -> None:
        self.machines, self.support_vectors = tuple(machines), vectors
        self._outputs = _Outputs(machines, vectors, self.kernel.fresh_copy(), self.filtered_header.predictors)

    def predict_filtered(self, values: Floats) -> Floats:
        parts = [self._combined(outputs) for outputs in self._outputs.in_parts(values)] if self.machines else []
        return np.concatenate(parts) if parts else np.ones((len(values), self.header.num_classes))

    def _combined(self, outputs: Floats) -> Floats:
        (firsts, seconds), count = self._outputs.pairs, self.header.num_classes
        calibrators = [each.calibrator for each in self.machines if each.calibrator]
        if not calibrators:
            return vote_shares(outputs > 0, firsts, seconds, count)
        rows = (np.column_stack([each, np.full(len(each), np.nan)]) for each in outputs.T)
        answers = [each.answers(values) for each, values in zip(calibrators, rows, strict=True)]
        if count == 2:
            return answers[0]
        weights = np.array([each.weight for each in self.machines])
        return coupled(np.column_stack([each[:, 0] for each in answers]), firsts, seconds, weights, count)

    def used_filtered(self) -> Collection[int]:
        inputs = self.filtered_header.predictors
        linear = self.support_vectors is None
        return {inputs[term] for each in self.machines for term in each.terms.tolist()} if linear else inputs

    def describe(self) -> str:
        labels, machines = self.header.class_attribute.values, {each[:2]: each for each in self.machines}
        header, vectors = self.filtered_header, self.support_vectors
        if vectors is None:
            scaling = {"normalize": "(normalized) ", "standardize": "(standardized) ", "none": ""}[self.filter_type]
            terms = [scaling + header.attributes[index].name for index in header.predictors]
        else:
            terms = [f"<{''.join(f'{fixed(x, 6)} ' for x in vector)}> * X]" for vector in vectors.tolist()]
        parts = [f"SMO\n\nKernel used:\n  {self.kernel}\n\n"]
        for first, second in combinations(range(len(labels)), 2):
            machine = machines.get((first, second))
            text = self._machine_text(machine, terms) if machine else "BinarySMO: No model built yet.\n"
            if machine and machine.calibrator:
                text += f"\n\nCalibration model fit to the output:\n{machine.calibrator}"
            elif self.build_calibration_models:
                text += "\n\nNo calibration model has been fit.\n"
            parts.append(f"Classifier for classes: {labels[first]}, {labels[second]}\n\n{text}\n\n")
        return "".join(parts)

    def _machine_text(self, machine: Machine, terms: list[str]) -> str:
        linear = self.support_vectors is None
        lines = ["BinarySMO\n\n" + "Machine linear: showing attribute weights, not support vectors.\n\n" * linear]
        for place, index in enumerate(machine.listing):
            term, x = machine.terms[index], machine.coefficients[index]
            sign = " - " if x < 0 and not linear else " + " if place else "   " * linear
            lines.append(f"{sign}{column(x if linear else abs(x), 12, 4)} * {terms[term]}\n")
        lines.append(f" - {column(machine.bias, 12, 4)}" if machine.bias > 0 else f" + {column(-machine.bias, 12, 4)}")
        if not linear:
            lines.append(f"\n\nNumber of support vectors: {len(machine.terms)}")
        lines.append(f"\n\nNumber of kernel evaluations: {machine.evaluations}")
        if machine.evaluations > 0:
            lines.append(f" ({fixed((machine.uses - machine.evaluations) / max(machine.uses, 1) * 100, 3)}% cached)")
        return "".join(lines)

    def get_state(self) -> dict[str, Any]:
        machines = [x._asdict() | {"calibrator": x.calibrator and x.calibrator.get_state()} for x in self.machines]
        return super().get_state() | {"support_vectors": self.support_vectors, "machines": machines}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        width, count = len(self.filtered_header.predictors), self.header.num_classes
        vectors = None if self.kernel.is_linear else state["support_vectors"].matrix(None, width)
        machines = []
        if count > MAX_CLASSES:
            state.refuse(f"a model of at most {MAX_CLASSES} classes")
        for saved in state["machines"].items(least=count - 1):
            first = saved["first"].index(count)
            second = saved["second"].index(count, first + 1)
            terms = np.array(saved["terms"].indices(width if vectors is None else len(vectors)), np.int64)
            coefficients = np.array(saved["coefficients"].numbers(len(terms)))
            listing = saved["listing"].indices(len(terms), len(terms))
            counts = saved["evaluations"].index(2**63, -1), saved["uses"].index(2**63)
            machine = Machine(first, second, terms, coefficients, listing, saved["bias"].number(), *counts)
            calibrator = None
            if self.build_calibration_models:
                header = _calibration_header(self.header, machine)
                calibrator = self.calibrator.fresh_copy().restore(header, saved["calibrator"])
            machines.append(machine._replace(weight=saved["weight"].number(least=0), calibrator=calibrator))
        self._adopt(machines, vectors)


class _Outputs:
    """Several machines as flat tables. `inputs` are the columns, of the rows asked about, that the machines learnt."""

    def __init__(self, machines: list[Machine], vectors: Floats | None, kernel: Kernel, inputs: Sequence[int]) -> None:
        self.kernel, self.inputs = kernel, np.array(inputs, np.int64)
        self.pairs = np.array([each[:2] for each in machines]).T
        self.columns = None if vectors is None else vectors.T.copy()
        self.squares = np.empty(0) if vectors is None else sum(np.square(vectors.T), np.zeros(len(vectors)))
        terms = np.concatenate([np.empty(0, np.int64), *(each.terms for each in machines)])
        self.tables = (
            np.array([0, *accumulate(len(each.terms) for each in machines)], np.int64),
            self.inputs[terms] if vectors is None else terms,
            np.concatenate([np.empty(0), *(each.coefficients for each in machines)]),
            np.array([each.bias for each in machines]),
        )

    def in_parts(self, values: Floats) -> Iterator[Floats]:
        """Rows by machines, for so few rows at a time that their kernel values stay in the processor's cache."""
        step = 1 + (1 << 16) // (len(self.squares) + len(self.tables[0]))
        for part in (values[at : at + step] for at in range(0, len(values), step)):
            if self.columns is not None:
                part = self.kernel._formula().table(part.take(self.inputs, axis=1), self.columns, self.squares)
            yield machine_outputs(part, *self.tables)


class _Trainer(NamedTuple):
    """What the machines of one SMO share. `data` has only the class, and `inputs` the other filtered columns."""

    options: SMO
    data: Instances
    inputs: Floats
    cached: int

    def machine(self, first: int, second: int, rows: folds.Order) -> Machine:
        """Its terms are columns, or rows of the data."""
        options, signs = self.options, np.where(self.data.class_values[rows] == second, 1.0, -1.0)
        if signs.min() == signs.max():
            return Machine(first, second, np.empty(0, np.int64), np.empty(0), [], -float(signs[0]), -1, 0)
        inputs, linear = self.inputs.take(rows, axis=0), options.kernel.is_linear
        cached = min(self.cached, CACHED_FOR_A_CELL * inputs.size) if linear else self.cached
        gram = Gram(options.kernel._formula(), inputs, cached)
        limits = options.c * self.data.weights[rows]
        solver = Solver(gram, signs, limits, options.tolerance_parameter, options.epsilon, linear)
        (bias, evaluations, uses), (kept, coefficients) = solver.solve(), solver.terms()
        if not (np.isfinite(coefficients).all() and np.isfinite(bias)):
            raise DataError(
                "SMO's kernel overflows, or has no value. Scale the values with -N 0, or lower its exponent."
            )
        terms, listing = kept if linear else rows[kept], kept.argsort().tolist()
        return Machine(first, second, terms, coefficients, listing, bias, evaluations, uses)

    def calibrated_machine(self, first: int, second: int, rows: folds.Order) -> Machine:
        machine, options = self.machine(first, second, rows), self.options
        if not options.build_calibration_models:
            return machine
        tests = [(machine, rows)]
        if (count := min(options.num_folds, len(rows))) > 1:
            order, random = rows.copy(), Random(options.random_seed)
            random.shuffle(order)
            order = folds.stratified(self.data, order, count)
            cuts = folds.cut_folds(order, count, random)
            tests = [(self.machine(first, second, train), test) for train, test in cuts]
        outputs = np.concatenate([part[:, 0] for each, test in tests for part in self.outputs(each, test)])
        tested = np.concatenate([test for _, test in tests])
        values = np.column_stack([outputs, self.data.class_values[tested] == second])
        table = Instances.trusted(_calibration_header(self.data.header, machine), values, self.data.weights[tested])
        return machine._replace(weight=table.sum_of_weights, calibrator=options.calibrator.fresh_copy().train(table))

    def outputs(self, machine: Machine, rows: folds.Order) -> Iterator[Floats]:
        vectors, kernel = None, self.options.kernel
        if not kernel.is_linear:
            vectors, machine = self.inputs[machine.terms], machine._replace(terms=np.arange(len(machine.terms)))
        return _Outputs([machine], vectors, kernel, range(self.inputs.shape[1])).in_parts(self.inputs[rows])


def _calibration_header(header: Header, machine: Machine) -> Header:
    labels = header.class_attribute.values
    return Header([Attribute("pred"), Attribute("class", "nominal", (labels[machine.first], labels[machine.second]))])
