"""What every filter has in common."""

import copy
import functools
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, J48pyError, NotBuiltError
from j48py.core.guards import guard_methods
from j48py.core.options import OptionHandler, learnt, with_options
from j48py.core.overrides import is_stock
from j48py.core.registry import name_among
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.limits import HOW_TO_RAISE, max_bytes, table_bytes
from j48py.data.matching import as_instances, match
from j48py.data.validity import checking_values, valid_values
from j48py.filters.places import PLACES


class Passed(NamedTuple):
    """The values of the later rows that came through a filter. `kept` marks which those were; None means all."""

    values: Floats
    kept: NDArray[np.bool_] | None = None


def _under_input_header(method: Callable[[Any, Instances], Any]) -> Callable[[Any, Instances], Any]:
    @functools.wraps(method)
    def guarded(self: "Filter", data: Instances) -> Any:
        if not isinstance(data, Instances) or not data.header.fits(self.input_header):
            raise DataError(f"{type(self).__name__}.{method.__name__} takes rows under the input header. Call apply.")
        return method(self, data)

    return guarded


def _guard(cls: type) -> None:
    """Every filter gets these checks without asking, so that none can hand a kernel what it cannot trust."""
    guard_methods(cls, _under_input_header, "learn", "filter_rows", "filter_training_rows")
    guard_methods(cls, checking_values("input_header"), "transform", "keeps", "stays")


@with_options
class Filter(OptionHandler):
    """Learns from the first rows that it is given, and treats later ones alike.

    A filter declares its options, and writes `learn`, `make_header` and `transform`; and if it learns anything from
    the rows, `get_state` and `set_state`. Code that uses a filter gives the training rows to `train` and later values
    to `pass_on`, which follow every override.
    """

    # FilteredClassifier and MultiFilter overwrite the `seed` of a randomizable filter, as yours is if it has one.
    randomizable: ClassVar[bool] = False
    # Whether the training rows go through `filter_training_rows`, and not the way of later ones.
    treats_training_rows_apart: ClassVar[bool] = False
    # FilteredClassifier gives a weighted sample to a filter that takes no weights.
    takes_weights: ClassVar[bool] = True
    # Whether the output may take many times the memory of the input, so that folds should take turns.
    makes_wide_tables: ClassVar[bool] = False
    # Whether `make_header` reads what was learnt from the rows, if it is overridden.
    header_needs_rows: ClassVar[bool] = True

    input_header: Header = learnt()
    output_header: Header = learnt()
    outer_headers: tuple[Header, Header] = learnt()  # the same two, unless an override of `apply` changes the tables
    _learnt_with: list[str] = learnt()  # the options at that time
    _awaited: Instances = learnt()  # what `fit` learnt from, until `apply` has put it out
    _batch: Instances = learnt()  # under the header that `set_input_format` gave: the rows that wait to be learnt from
    _pending: deque[Instance] = learnt()  # what `output` has yet to give

    def __init_subclass__(cls) -> None:
        if "seed" in vars(cls) and "randomizable" not in vars(cls) and not cls.__module__.startswith("j48py."):
            cls.randomizable = True
        _guard(cls)
        super().__init_subclass__()

    def learn(self, data: Instances) -> None:
        """Learn from rows whose header is already `self.input_header`."""

    def make_header(self) -> Header:
        """The header of the output, from `input_header` and what was learnt."""
        return self.input_header

    def transform(self, values: Floats) -> Floats:
        """Valid values under the input header, as C-ordered values under the output header, row for row."""
        raise NotImplementedError

    def keeps(self, values: Floats) -> NDArray[np.bool_] | None:
        """Which later rows come out at all; None for all of them."""
        return None

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        """The input attributes that `transform` reads for these output attributes, and `keeps` for any."""
        return range(len(self.input_header.attributes))

    def get_state(self) -> dict[str, Any]:
        return {}

    def needed_state(self, outputs: list[int]) -> dict[str, Any]:
        """`get_state`, for a model that uses only these output attributes. It may leave out the labels of others."""
        return self.get_state()

    def set_state(self, state: State) -> None:
        """Take what `get_state` gave, trusting none of it. `self.input_header` is already set."""

    def options_in_use(self) -> list[str]:
        """The options of the trained filter, as Weka shows them in the name of the relation."""
        return vars(self).get("_learnt_with") or self.get_options()

    def learns_from_rows(self, header: Header) -> bool:
        """Whether `learn` needs more than this input header."""
        return True

    @property
    def makes_sparse_rows(self) -> bool:
        return False

    @property
    def may_drop_rows(self) -> bool:
        """Later ones."""
        return not is_stock(self, "Filter.apply", "Filter.filter_rows", "Filter.keeps")

    @property
    def is_trained(self) -> bool:
        """Changing an option makes a filter untrained again, so that it learns from the next rows."""
        return "_learnt_with" in vars(self) and self._learnt_with == self.get_options()

    def fit(self, data: object) -> Self:
        """Learn afresh from Instances or a data frame. Returns the filter."""
        table, trained = as_instances(data), self.fresh_copy()
        trained.check_options()
        trained.input_header = table.header
        trained.learn(table.copy())
        if self.treats_training_rows_apart:
            trained._awaited = table
        return self._become(trained)

    def restore(self, header: Header, state: State) -> Self:
        """Become the filter that was saved with this input header and state."""
        trained = self.fresh_copy()
        trained.input_header = header
        trained.set_state(state)
        return self._become(trained)

    def apply(self, data: object) -> Instances:
        """Filter the rows, learning from them if they are the first."""
        if not self.is_trained:
            data = as_instances(data)
            self.fit(data)
        if "_awaited" in vars(self) and self._is_awaited(data):
            filtered = self.filter_training_rows(self._awaited.copy())
            del self._awaited
            return filtered
        table = match(data, self.input_header, keep_strings=True).copy()
        has_new_strings = table.header.strings != self.input_header.strings
        return (self.with_strings(table.header) if has_new_strings else self).filter_rows(table)

    def filter_training_rows(self, data: Instances) -> Instances:
        """The output for the rows that were learnt from. Asked once, if `treats_training_rows_apart`."""
        return self.filter_rows(data)

    def filter_rows(self, data: Instances) -> Instances:
        """The output for rows under the input header."""
        if (kept := self.keeps(data.values)) is not None:
            data = data.take(np.flatnonzero(kept))
        return self.output_table(self._checked(data.values), data)

    def output_table(self, values: Floats, rows: Instances) -> Instances:
        """Output values as a table, with the weights of the rows that they were made from."""
        sparse = np.ones(len(values), bool) if self.makes_sparse_rows else rows.sparse
        return Instances.trusted(self.output_header, values, rows.weights, rows.source, sparse)

    # For the schemes and filters that hold a filter. These follow every override.

    def train(self, data: Instances) -> Instances:
        """The output of an untrained filter for its training rows."""
        filtered = self.apply(data.copy())
        if not isinstance(filtered, Instances):
            raise J48pyError(f"{type(self).__name__}.apply must give Instances, not {type(filtered).__name__}.")
        if not is_stock(self, "Filter.apply", "filter_rows", "filter_training_rows"):
            self.outer_headers = data.header, filtered.header
            vars(self).pop("_awaited", None)
        return filtered

    def pass_on(self, values: Floats) -> Passed:
        """The output for later rows, which are given as valid values under the training header."""
        if is_stock(self, "Filter.apply", "filter_rows"):
            kept = self.keeps(values)
            if kept is None or kept.all():
                return Passed(self._checked(values))
            return Passed(self._checked(values[kept]), kept)
        # One at a time, as in Weka: there is no other way to tell which row became what.
        given, made = self.outer_headers
        rows = [match(self.apply(Instances.trusted(given, row[None])), made).values for row in values]
        if any(len(each) > 1 for each in rows):
            raise J48pyError(f"{type(self).__name__} made several rows of one to be predicted. Give it one, or none.")
        return Passed(np.concatenate([np.empty((0, len(made.attributes))), *rows]), np.array([*map(len, rows)], bool))

    def used_inputs(self, outputs: Iterable[int]) -> list[int]:
        """The indices, rising, of the input attributes that the output attributes at these indices are made from."""
        if is_stock(self, "Filter.apply", "filter_rows", "make_header", "transform", "keeps"):
            return sorted(set(self.made_from(list(outputs))))
        return list(range(len(self.outer_headers[0].attributes)))

    def with_strings(self, header: Header) -> Self:
        """A copy of the trained filter, for rows whose string attributes have the values of those in `header`."""
        twin = copy.copy(self)
        for name in vars(self).keys() & {"input_header", "output_header"}:
            setattr(twin, name, with_strings_of(vars(self)[name], header))
        given, made = self.outer_headers
        twin.outer_headers = with_strings_of(given, header), with_strings_of(made, header)
        return twin

    # Weka's own idiom.

    def set_input_format(self, data: object) -> bool:
        """Forget what was learnt, so that the next rows are the first. Returns `is_output_format_defined()`."""
        batch = as_instances(data)[:0]
        for name in self._learnt_names():
            vars(self).pop(name, None)
        self._batch = batch
        return self.is_output_format_defined()

    @staticmethod
    def use_filter(data: object, filter: "Filter") -> Instances:
        if not isinstance(filter, Filter):
            raise J48pyError(f"use_filter takes the rows and then a filter, not {type(filter).__name__}.")
        return filter.apply(data)

    def is_output_format_defined(self) -> bool:
        """Whether `get_output_format` has an answer yet."""
        if self.is_trained or "_batch" not in vars(self):
            return self.is_trained
        if not is_stock(self, "apply", "filter_rows", "filter_training_rows", "learn", "make_header"):
            return False
        is_fixed = not self.header_needs_rows or is_stock(self, "Filter.make_header")
        return is_fixed or not self.learns_from_rows(self._batch.header)

    def get_output_format(self) -> Instances:
        """A table without rows, under the output header."""
        if not self.is_output_format_defined():
            raise NotBuiltError(
                f"{type(self).__name__} has no output format until it has learnt from rows. First call apply(data), or "
                "input for each row and then batch_finished."
            )
        return Instances((self if self.is_trained else self.fresh_copy().fit(self._batch[:0])).output_header, [])

    def input(self, instance: Instance) -> bool:
        """Take one row. Returns whether `output` has one: rows to be learnt from wait for `batch_finished`."""
        if "_batch" not in vars(self):
            if "input_header" not in vars(self):
                raise NotBuiltError(f"{type(self).__name__} has no input format. First call set_input_format(data).")
            self._batch = Instances(self.input_header, [])
        self._batch.add(instance)
        can_pass = self.is_trained or (
            self.is_output_format_defined() and not self.learns_from_rows(self._batch.header)
        )
        return can_pass and self.batch_finished()

    def batch_finished(self) -> bool:
        """Filter the rows that wait, learning from them if they are the first. Returns whether `output` has any."""
        if batch := vars(self).get("_batch"):
            self._batch = batch.string_free_structure() if batch.header.strings else batch[:0]
            vars(self).setdefault("_pending", deque()).extend(self.apply(batch))
        return self.num_pending_output() > 0

    def output(self) -> Instance | None:
        """The next filtered row; None if there is none."""
        return self._pending.popleft() if self.num_pending_output() else None

    def output_peek(self) -> Instance | None:
        """The same, but the row stays."""
        return self._pending[0] if self.num_pending_output() else None

    def num_pending_output(self) -> int:
        return len(vars(self).get("_pending", ()))

    # For subclasses.

    def with_labels(self, labels: Mapping[int, Iterable[str]]) -> Header:
        """The input header, with the attributes at these indices made nominal."""
        attributes = list(self.input_header.attributes)
        for index, values in labels.items():
            attributes[index] = Attribute(attributes[index].name, "nominal", values, weight=attributes[index].weight)
        return Header(attributes, self.input_header.class_index)

    def check_size(self, num_rows: int, num_columns: int, advice: str) -> None:
        """Refuse an output that is larger than a table may be."""
        if table_bytes(num_rows, num_columns) > max_bytes():
            raise DataError(
                f"{type(self).__name__} would give {num_rows:,} rows of {num_columns:,} columns, and the limit on a "
                f"table is {max_bytes() / 1e9:g} GB. {advice} {HOW_TO_RAISE}"
            )

    def name_of_output(self) -> str:
        """The relation's name gains the filter's name and options."""
        options = "".join(map(str.strip, self.options_in_use()))
        return f"{self.input_header.relation_name}-{name_among(PLACES, type(self))}{options}"

    def _train_quietly(self, data: Instances) -> Instances:
        """`train` for a new filter that keeps all rows. The relation keeps its name, and so may its whole table."""
        if not is_stock(
            self, "Filter.train", "Filter.fit", "Filter.filter_training_rows", "learn", "make_header", "transform"
        ):
            return self.train(data)
        vars(self).update(input_header=data.header, _learnt_with=self.get_options())
        self.learn(data)
        made = self.make_header()
        vars(self).update(output_header=made, outer_headers=(data.header, made))
        values = self.transform(data.values)
        return data if made is data.header and values is data.values else self.output_table(values, data)

    def _become(self, trained: "Filter") -> Self:
        """Take over what a copy has learnt, so that a failure on the way leaves this filter as it was."""
        trained._learnt_with = trained.get_options()
        made = trained.make_header()
        trained.output_header = object.__new__(Header)  # only the name changes, so nothing needs checking again
        vars(trained.output_header).update(vars(made), relation_name=trained.name_of_output())
        trained.outer_headers = trained.input_header, trained.output_header
        vars(self).pop("_awaited", None)
        vars(self).update(vars(trained))
        return self

    def _is_awaited(self, data: object) -> bool:
        if isinstance(data, Instances) and data.values is self._awaited.values and data.header is self._awaited.header:
            return True
        given, known = (match(each, self.input_header, keep_strings=True) for each in (data, self._awaited))
        return given.header.strings == known.header.strings and np.array_equal(given.values, known.values, True)

    def _checked(self, values: Floats) -> Floats:
        """`transform`. Kernels trust a table, so what an override gives is checked."""
        if is_stock(self, "transform", "make_header"):
            return self.transform(values)
        table = valid_values(self.output_header, self.transform(values)).copy()
        if len(table) != len(values):
            raise J48pyError(f"{type(self).__name__}.transform must give one row for each. To drop rows, write keeps.")
        return table


_guard(Filter)


def named_copies(attribute: Attribute, names: list[str]) -> list[Attribute]:
    """An attribute like this one for each name. Checking thousands of them again would take longer than the rows."""
    copies, fields, give = list(map(object.__new__, [Attribute] * len(names))), vars(attribute), object.__setattr__
    for twin, name in zip(copies, names, strict=True):
        give(twin, "__dict__", {**fields, "name": name})
    return copies


def with_strings_of(header: Header, source: Header) -> Header:
    """The header, with the values that its string attributes have in another."""
    if not header.strings:
        return header
    strings = {each.name: each for each in source.attributes if each.type == "string"}
    attributes = [strings.get(each.name, each) if each.type == "string" else each for each in header.attributes]
    return Header(attributes, header.class_index, header.relation_name)


def as_strings(data: Instances, names: set[str]) -> Instances:
    """The same rows, with the labels of these attributes as strings."""
    attributes = [attrs.evolve(each, type="string") if each.name in names else each for each in data.attributes]
    header = attrs.evolve(data.header, attributes=attributes)
    return Instances.trusted(header, data.values, data.weights, data.source, data.sparse)
