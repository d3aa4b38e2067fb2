"""NumericToNominal and StringToNominal: each value seen becomes a label."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from j48py.core.numbers import fixed
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.attribute import MAX_WITHHELD_LABELS
from j48py.data.dates import format_date
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.labels import WithheldLabels
from j48py.filters.base import Filter
from j48py.filters.ranges import INVERT_HELP, RANGE, RANGE_HELP, selected


@with_options
class ToNominal(Filter):
    """A value is looked up by its text, and becomes missing if that is no label."""

    types: ClassVar[tuple[str, ...]]
    flag_order: ClassVar[str] = "-R -V"

    attribute_indices: str = option("first-last", "-R", RANGE_HELP, RANGE)
    invert_selection: bool = option(False, "-V", INVERT_HELP)

    # By the index of each attribute that is converted.
    labels: dict[int, Sequence[str]] = learnt()

    def seen(self, known: Floats) -> Floats:
        """The distinct values of a column, in the order of their labels."""
        raise NotImplementedError

    def texts(self, attribute: Attribute, values: Floats) -> Iterable[str]:
        raise NotImplementedError

    def _chosen(self) -> list[int]:
        header = self.input_header
        in_range = selected(self.attribute_indices, self.invert_selection, header)
        return [index for index in in_range if header.attributes[index].type in self.types]

    def learn(self, data: Instances) -> None:
        self.labels = {}
        for index in self._chosen():
            column = data.values[:, index]
            texts = self.texts(data.attributes[index], self.seen(column[~np.isnan(column)]))
            self.labels[index] = list(dict.fromkeys(texts))

    def make_header(self) -> Header:
        return self.with_labels(self.labels)

    def transform(self, values: Floats) -> Floats:
        result = values.copy()
        for index in self.labels:
            known = ~np.isnan(values[:, index])
            distinct, places = np.unique(values[known, index], return_inverse=True)
            codes = self.output_header.attributes[index].codes
            texts = self.texts(self.input_header.attributes[index], distinct)
            result[known, index] = np.array([codes.get(text, np.nan) for text in texts])[places]
        return result

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs

    def get_state(self) -> dict[str, Any]:
        return self.needed_state(list(self.labels))

    def needed_state(self, outputs: list[int]) -> dict[str, Any]:
        used = {*outputs, self.input_header.class_index}

        def saved(index: int, labels: Sequence[str]) -> object:
            is_withheld = isinstance(labels, WithheldLabels) or (labels and index not in used)
            return {"num_values": len(labels)} if is_withheld else labels

        return {"labels": [saved(*each) for each in self.labels.items()]}

    def set_state(self, state: State) -> None:
        chosen = self._chosen()
        saved = zip(chosen, state["labels"].items(len(chosen)), strict=True)
        self.labels = {index: _saved_labels(labels) for index, labels in saved}


def _saved_labels(state: State) -> Sequence[str]:
    if isinstance(state.content, dict):
        return WithheldLabels(state["num_values"].index(MAX_WITHHELD_LABELS + 1, least=1))
    return [label.text() for label in state.items()]


@with_options
class NumericToNominal(ToNominal):
    """Makes numeric and date attributes nominal, with a label for each value, in rising order."""

    types: ClassVar[tuple[str, ...]] = ("numeric", "date")

    def seen(self, known: Floats) -> Floats:
        return np.unique(known)

    def texts(self, attribute: Attribute, values: Floats) -> Iterable[str]:
        if attribute.type == "date":
            return [format_date(value, attribute.date_format) for value in values.tolist()]
        texts = (fixed(value, 6) for value in values.tolist())
        return ("0" if text == "-0" else text for text in texts)


@with_options
class StringToNominal(ToNominal):
    """Makes string attributes nominal, with a label for each string, in the order in which they first occur."""

    types: ClassVar[tuple[str, ...]] = ("string",)

    attribute_indices: str = option("last", "-R", RANGE_HELP, RANGE)

    @classmethod
    def parse_options(cls, tokens: list[str]) -> dict[str, Any]:
        """Weka demands a value after -V and ignores it, yet writes -V without one. Both forms are read."""
        if "-V" in tokens[:-1] and not tokens[place := tokens.index("-V") + 1].startswith("-"):
            tokens = tokens[:place] + tokens[place + 1 :]
        return super().parse_options(tokens)

    def seen(self, known: Floats) -> Floats:
        return known[np.sort(np.unique(known, return_index=True)[1])]

    def texts(self, attribute: Attribute, values: Floats) -> Iterable[str]:
        return map(attribute.value, values.tolist())
