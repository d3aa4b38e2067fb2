"""MultilayerPerceptron: a network of sigmoid units, trained by backpropagation."""

import math
import re
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any, ClassVar

import numpy as np

from j48py.core.errors import DataError
from j48py.core.kinds import Kind, integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.sums import running_sum
from j48py.data.folds import shuffled
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.nominal_to_binary import UnsupervisedNominalToBinary
from j48py.filters.attribute.remove import Remove
from j48py.filters.base import Filter
from j48py.kernels.base.random import Random
from j48py.kernels.filters.columns import finite_ranges
from j48py.kernels.rivals.perceptron import Network
from j48py.models.base import NO_EFFECT
from j48py.models.capabilities import Capabilities
from j48py.models.memory import check_memory
from j48py.models.numeric_scheme import NumericScheme
from j48py.models.rules.zero_r import ZeroR

LEAST_RATE = 1e-6


def _layer_list(value: Any) -> str:
    parts = [part.strip() for part in (value.split(",") if isinstance(value, str) else map(str, np.ravel(value)))]
    if parts != ["0"] and not (parts and all(re.fullmatch("[aiot]|[1-9][0-9]{0,8}", part) for part in parts)):
        raise ValueError(value)
    return ", ".join(parts)


LAYERS = Kind("a list of sizes such as '5, 3', each a number or one of a, i, o and t; or 0 for none", _layer_list)
RATE = real(0, 1)._replace(wanted="a number above 0 and at most 1", accept=lambda x: real(5e-324, 1).accept(x))


@with_options
class MultilayerPerceptron(PartlyPorted, NumericScheme):
    """A neural network, whose weights change after every row."""

    randomizable = True
    cells_worth_threads = 300
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-G": ("a window to edit the network in", "-H"),
        "-A": ("connecting the units by hand", "-H"),
        "-resume": ("training on after training", "to train afresh"),
    }

    learning_rate: float = option(0.3, "-L", "How far a row moves the weights.", RATE)
    momentum: float = option(0.2, "-M", "The part of a weight's last change that is repeated.", real(0, 1))
    training_time: int = option(500, "-N", "The number of epochs.", integer(1))
    validation_set_size: int = option(0, "-V", "The percentage of rows held out to stop the training.", integer(0, 99))
    seed: int = option(0, "-S", "Decides the rows' order and the first weights.", integer())
    validation_threshold: int = option(20, "-E", "How often the held-out error may rise.", integer(1))
    hidden_layers: str = option(
        "a", "-H", "The layers' sizes: i counts inputs, o outputs, t both, and a is half of t.", LAYERS
    )
    nominal_to_binary_filter: bool = option(True, "-B", "Give each label an input of its own.")
    normalize_numeric_class: bool = option(True, "-C", "Scale a numeric class to the range from -1 to 1.")
    normalize_attributes: bool = option(True, "-I", "Scale the inputs to the range from -1 to 1.")
    reset: bool = option(True, "-R", "Start again with half the learning rate if the training diverges.")
    decay: bool = option(False, "-D", "Divide the learning rate by the epoch's number.")
    num_decimal_places: int = option(
        2, "-num-decimal-places", NO_EFFECT, integer(0, 100), role="inert", shown="changed"
    )

    # What answers if there is no attribute, or no output is above 0.
    zero_r: ZeroR = learnt()
    # For each filtered attribute, the class too: a value enters as (value − centre) / spread.
    centres: Floats = learnt()
    spreads: Floats = learnt()
    # For each layer from the first hidden one to the outputs, a line for each unit: its threshold, then its weights.
    layers: list[Floats] = learnt()

    @property
    def filter_classes(self) -> tuple[type[Filter], ...]:  # type: ignore[override]
        return (UnsupervisedNominalToBinary if self.nominal_to_binary_filter else Remove,)  # a bare Remove passes all

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True, infinite_values=False)

    def learn(self, data: Instances) -> None:
        data, random = data.without_missing_class(), Random(self.seed)
        self.zero_r = ZeroR().train(data)
        data = self.fit_filters(data.take(shuffled(len(data), random)))
        least, greatest = finite_ranges(data.values)
        is_scaled = np.full(data.num_attributes, self.normalize_attributes)
        is_scaled[data.class_index] = self.normalize_numeric_class
        self.centres = np.where(is_scaled, (greatest + least) / 2, 0.0)
        self.spreads = np.where(is_scaled, (greatest - least) / 2, 1.0)
        self.layers = []
        if data.header.predictors:
            sizes, rate = self._sizes(), self.learning_rate
            start = self._first_weights(sizes, random)
            while (weights := self._train(data, sizes, start.copy(), rate)) is None:
                if not self.reset or rate <= LEAST_RATE:
                    raise DataError(
                        f"MultilayerPerceptron diverges at a learning rate (-L) of {rate:g}. Lower it or the momentum "
                        "(-M), and keep the values and weights near 1.",
                        data.source,
                    )
                rate /= 2
            self.layers = _as_layers(weights, sizes)

    def _sizes(self) -> list[int]:
        """From the inputs to the outputs."""
        inputs, outputs = len(self.filtered_header.predictors), self.header.num_classes
        named = {"a": (inputs + outputs) // 2, "i": inputs, "o": outputs, "t": inputs + outputs}
        hidden = [named.get(part) or int(part) for part in self.hidden_layers.split(", ") if part != "0"]
        return [inputs, *hidden, outputs]

    def _first_weights(self, sizes: list[int], random: Random) -> Floats:
        """Drawn in the order in which Weka makes the units and connects them."""
        count = sum((inputs + 1) * units for inputs, units in pairwise(sizes))
        check_memory(4 * count, f"A network of {count:,} weights", "Choose smaller layers (-H).")
        weights = np.empty(count)
        *hidden, outputs = layers = _as_layers(weights, sizes)
        parts = [outputs[:, 0], *(layer[:, 0] for layer in hidden[:1]), *hidden[1:], layers[0][:, 1:].T]
        for part in [*parts, outputs[:, 1:].T] if hidden else parts:
            random.fill(draws := np.empty(part.size))
            part[...] = (draws * 0.1 - 0.05).reshape(part.shape)
        return weights

    def _train(self, data: Instances, sizes: list[int], weights: Floats, rate: float) -> Floats | None:
        """None if the error overflows."""
        network = self._network(sizes, weights)
        inputs, classes = self._inputs(data.values), data.class_values.copy()
        num_held = max(1, int(self.validation_set_size / 100 * len(data))) if self.validation_set_size else 0
        held_out, training = ((inputs[at], classes[at], data.weights[at]) for at in np.s_[:num_held, num_held:])
        best, least_error, last_error, num_rises = weights, math.inf, math.inf, 0
        for epoch in range(1, self.training_time + 1):
            if not math.isfinite(network.run(*training, rate, epoch if self.decay else 1, self.momentum)):
                return None
            if num_held:
                error = network.run(*held_out, 0, 1, 0)
                if error < least_error:
                    best, least_error, num_rises = weights.copy(), error, 0
                num_rises, last_error = num_rises + (not error < last_error), error
                if num_rises > self.validation_threshold or epoch + 1 >= self.training_time:
                    break
        return best if np.isfinite(best).all() else None

    def _network(self, sizes: list[int], weights: Floats) -> Network:
        at = self.filtered_header.class_index
        return Network(sizes, weights, self.header.class_attribute.is_numeric, self.centres[at], self.spreads[at])

    def _inputs(self, values: Floats) -> Floats:
        at = list(self.filtered_header.predictors)
        inputs = values.take(at, axis=1)
        with np.errstate(over="ignore"):
            inputs -= self.centres[at]
            inputs /= np.where(self.spreads[at], self.spreads[at], 1.0)
        inputs[np.isnan(inputs)] = 0
        return inputs

    def predict_filtered(self, values: Floats) -> Floats:
        if not self.layers:
            return self.zero_r.distributions(values)
        sizes = [len(self.filtered_header.predictors), *map(len, self.layers)]
        shaped = [
            each.reshape(units, inputs + 1) for each, (inputs, units) in zip(self.layers, pairwise(sizes), strict=True)
        ]
        outputs = self._network(sizes, np.concatenate(shaped, axis=None)).outputs(self._inputs(values))
        at = self.filtered_header.class_index
        with np.errstate(all="ignore"):
            if self.header.class_attribute.is_numeric:
                return np.asarray(outputs * self.spreads[at] + self.centres[at])
            totals = running_sum(outputs, 1)[:, None]
            return np.where(totals > 0, outputs / totals, self.zero_r.answer)

    def describe(self) -> str:
        if not self.layers:
            return self.zero_r.describe_in_place_of("MultilayerPerceptron")
        header, target = self.filtered_header, self.header.class_attribute
        # The outputs are numbered first.
        *firsts, _ = accumulate(map(len, self.layers[:-1]), initial=header.num_classes)
        sources, texts = [f"Attrib {header.attributes[at].name}" for at in header.predictors], []
        for first, layer in zip([*firsts, 0], self.layers, strict=True):
            kind, lines = "Sigmoid" if first or target.is_nominal else "Linear", []
            for number, weights in enumerate(layer.tolist(), first):
                lines.append(f"{kind} Node {number}\n    Inputs    Weights\n")
                pairs = zip(["Threshold", *sources], weights, strict=True)
                lines += (f"    {name}    {java_double(weight)}\n" for name, weight in pairs)
            texts.append("".join(lines))
            sources = [f"Node {first + unit}" for unit in range(len(layer))]
        ends = (f"Class {label}\n    Input\n    Node {unit}\n" for unit, label in enumerate(target.values or [""]))
        return "".join([texts[-1], *texts[:-1], *ends])

    def get_state(self) -> dict[str, Any]:
        own = {"centres": self.centres, "spreads": self.spreads, "layers": self.layers}
        return super().get_state() | own | {"zero_r": self.zero_r.get_state()}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.zero_r = ZeroR().restore(self.header, state["zero_r"])
        width = len(self.filtered_header.attributes)
        self.centres, self.spreads = (np.array(state[name].numbers(width)) for name in ("centres", "spreads"))
        shapes = list(pairwise(self._sizes())) if width > 1 else []
        saved = zip(state["layers"].items(len(shapes)), shapes, strict=True)
        self.layers = [layer.matrix(units, inputs + 1) for layer, (inputs, units) in saved]


def _as_layers(weights: Floats, sizes: list[int]) -> list[Floats]:
    """Views of the flat weights."""
    ends = list(accumulate((inputs + 1) * units for inputs, units in pairwise(sizes)))
    return [part.reshape(units, -1) for part, units in zip(np.split(weights, ends[:-1]), sizes[1:], strict=True)]
