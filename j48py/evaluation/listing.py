"""Weka's listings of predictions, a line for each tested row."""

import math
from collections.abc import Iterable, Iterator

from j48py.core.errors import OptionError
from j48py.core.kinds import TEXT, integer, optional
from j48py.core.numbers import column, fixed
from j48py.core.options import OptionHandler, option, with_options
from j48py.core.quoting import quote
from j48py.core.registry import Registry
from j48py.data.cells import cell_text
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.data.writers import csv_cell
from j48py.figures.predictions import Predictions
from j48py.filters.ranges import RANGE, selected

RANGE_OR_0 = RANGE._replace(accept=lambda text: "" if text == "0" else RANGE.accept(text))


@with_options
class Listing(OptionHandler):
    """What the formats share. A format says how the cells of a line are joined."""

    attributes: str = option("", "-p", "The attributes to show, such as 1,3-last.", RANGE_OR_0, shown="changed")
    distribution: bool = option(False, "-distribution", "Show the probability of every class.")
    decimals: int = option(3, "-decimals", "Decimals of the numbers.", integer(0, 100), shown="changed")
    file: str | None = option(None, "-file", "On the command line, also write the listing to a file.", optional(TEXT))
    suppress: bool = option(False, "-suppress", "On the command line, write it only to that file.")

    def heading(self, header: Header, names: list[str]) -> str:
        raise NotImplementedError

    def label_line(
        self, number: int, actual: str, predicted: str, wrong: bool, odds: list[str], cells: list[str]
    ) -> str:
        raise NotImplementedError

    def number_line(self, number: int, figures: list[float], cells: list[str]) -> str:
        raise NotImplementedError

    def predicted_label(self, label: str) -> str:
        return label

    def shown(self, header: Header) -> list[int]:
        """The attributes to list: in file order, and never the class."""
        try:
            return [index for index in selected(self.attributes, False, header) if index != header.class_index]
        except OptionError:
            raise OptionError(f"-p {self.attributes} goes past the last attribute, {len(header.attributes)}.") from None

    def lines(self, data: Instances, batches: Iterable[Predictions]) -> Iterator[str]:
        """The listing of an Evaluation's `batches`, which were drawn from `data`. Each one counts from 1."""
        shown, target = self.shown(data.header), data.class_attribute
        attributes = [data.attributes[index] for index in shown]
        actual_labels = [f"{index}:{quote(label)}" for index, label in enumerate(target.values, 1)]
        predicted_labels = [f"{index}:{self.predicted_label(label)}" for index, label in enumerate(target.values, 1)]
        yield self.heading(data.header, [attribute.name for attribute in attributes]) + "\n"
        for batch in batches:
            rows = zip(
                batch.rows.tolist(), batch.actual.tolist(), batch.predicted.tolist(), batch.distributions, strict=True
            )
            for number, (row, actual, predicted, shares) in enumerate(rows, 1):
                cells = list(map(cell_text, attributes, data.values[row, shown].tolist())) if shown else []
                if target.is_numeric:
                    yield self.number_line(number, [actual, predicted, predicted - actual], cells) + "\n"
                    continue
                labels = _label(actual_labels, actual), _label(predicted_labels, predicted)
                odds = self._odds(shares.tolist(), predicted)
                yield self.label_line(number, *labels, abs(predicted - actual) > 0, odds, cells) + "\n"

    def _odds(self, shares: list[float], predicted: float) -> list[str]:
        if math.isnan(predicted):
            return ["?"]
        if not self.distribution:
            return [fixed(shares[int(predicted)], self.decimals)]
        return ["*" * (label == predicted) + fixed(share, self.decimals) for label, share in enumerate(shares)]

    def _last_heading(self) -> str:
        return "distribution" if self.distribution else "prediction"


def _label(labels: list[str], index: float) -> str:
    return "?" if math.isnan(index) else labels[int(index)]


class PlainText(Listing):
    """Columns for reading."""

    def heading(self, header: Header, names: list[str]) -> str:
        last = "     error" if header.class_attribute.is_numeric else f"error {self._last_heading()}"
        return f"    inst#     actual  predicted {last} {_bracketed(names)}".rstrip()

    def label_line(
        self, number: int, actual: str, predicted: str, wrong: bool, odds: list[str], cells: list[str]
    ) -> str:
        width = 7 + self.decimals
        return (
            f"{number:9} {actual:>{width}} {predicted:>{width}} {'+' * wrong:^5} {','.join(odds)} {_bracketed(cells)}"
        )

    def number_line(self, number: int, figures: list[float], cells: list[str]) -> str:
        width = 7 + self.decimals
        texts = ["?".rjust(width) if math.isnan(figure) else column(figure, width, self.decimals) for figure in figures]
        return f"{number:9} {' '.join(texts)} {_bracketed(cells)}"


def _bracketed(cells: list[str]) -> str:
    return f"({','.join(cells)})" if cells else ""


@with_options
class CSV(Listing):
    """Weka's cells, each in double quotes if another program would misread it."""

    use_tab: bool = option(False, "-use-tab", "Separate with tabs, not commas.")

    def heading(self, header: Header, names: list[str]) -> str:
        headings = ["inst#", "actual", "predicted", "error"]
        if header.class_attribute.is_nominal:
            headings += [self._last_heading(), *[""] * (header.num_classes - 1) * self.distribution]
        return self._joined([*headings, *map(csv_cell, names)])

    def predicted_label(self, label: str) -> str:
        return quote(label) if any(sign in label for sign in ',"\t\r\n') else label

    def label_line(
        self, number: int, actual: str, predicted: str, wrong: bool, odds: list[str], cells: list[str]
    ) -> str:
        return self._joined([str(number), _field(actual), _field(predicted), "+" * wrong, *odds, *map(_field, cells)])

    def number_line(self, number: int, figures: list[float], cells: list[str]) -> str:
        texts = ["?" if math.isnan(figure) else fixed(figure, self.decimals) for figure in figures]
        return self._joined([str(number), *texts, *map(_field, cells)])

    def _joined(self, cells: list[str]) -> str:
        return ("\t" if self.use_tab else ",").join(cells)


def _field(cell: str) -> str:
    """A cell that ARFF has quoted is no formula, but to other programs its single quotes protect no separator."""
    if cell == "?":
        return cell
    if not cell.startswith("'"):
        return csv_cell(cell)
    return '"' + cell.replace('"', '""') + '"' if set(cell) & set('",;') else cell


_PACKAGE = "weka.classifiers.evaluation.output.prediction"
LISTINGS = Registry(
    "listing",
    Listing,
    {f"{_PACKAGE}.{name}": f"{__name__}:{name}" for name in ("PlainText", "CSV")},
    {"HTML": "CSV", "XML": "CSV", "JSON": "CSV", "InMemory": "PlainText", "Null": "PlainText"},
)
