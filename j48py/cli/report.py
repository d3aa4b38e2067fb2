"""What a scheme's command builds, tests and prints, in Weka's order."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from j48py.cli.general_options import GeneralOptions
from j48py.core.errors import OptionError
from j48py.core.files import write_atomically
from j48py.core.numbers import fixed
from j48py.core.quoting import quote
from j48py.data.folds import check_folds
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.evaluation import CostMatrix, Evaluation
from j48py.kernels.base.random import Random
from j48py.models.base import Classifier

if TYPE_CHECKING:
    from j48py.evaluation.listing import Listing

DEFAULT_FOLDS = 10


class Report:
    """`model` is already built if there is no `train`. Whatever can be refused is refused before any long work."""

    def __init__(
        self,
        options: GeneralOptions,
        model: Classifier,
        header: Header,
        train: Instances | None,
        read_test: Callable[[str, Classifier], Instances],
    ) -> None:
        self.options, self.model, self.header, self.train, self.read_test = options, model, header, train, read_test
        self.test: Instances | None = None
        self.costs = None if options.costs is None else CostMatrix.read(options.costs, header.num_classes)
        self.listing = _listing(options)
        self.folds = options.folds or DEFAULT_FOLDS
        self.fold_models: list[str] = []
        if self.listing:
            self.listing.shown(header)
        if train is not None and options.cross_validates and not options.graph:
            check_folds(self.folds, len(train), train.source)
        if (options.curve or options.margins) and not header.class_attribute.is_nominal:
            flag = "-r" if options.margins else "-threshold-file"
            raise OptionError(f"{flag} needs a nominal class, but {header.class_attribute.name!r} is not. Remove it.")
        if not options.graph:
            trial = self._new_evaluation()
            if options.curve_label is not None:
                trial.index_of_class(options.curve_label)

    def parts(self, scheme_options: list[str]) -> Iterator[str]:
        options = self.options
        in_full = not (self.listing or options.margins or options.graph)
        shows_model, shows_training = in_full and not options.no_model, in_full and not options.no_training_error
        tests_full_model = options.test is not None or not options.holds_rows_out
        needs_model = shows_model or shows_training or tests_full_model or options.graph or options.save
        seconds = self._build() if needs_model else 0.0
        if options.graph:
            yield self.model.graph()
            return
        if shows_model:
            if scheme_options:
                words = "".join(f'"{word}" ' if " " in word else f"{word} " for word in scheme_options)
                yield f"\nOptions: {words}\n"
            yield f"\n=== Classifier model (full training set) ===\n\n{self.model}\n"
            yield _time_taken("build model", seconds)
        if options.margins:
            yield self._last_test().to_cumulative_margin_distribution_string()
            return
        if self.costs:
            yield f"\n=== Evaluation Cost Matrix ===\n\n{self.costs}"
        if self.listing:
            yield from self._predictions(self.listing)
        else:
            yield from self._results(shows_training)

    def _build(self) -> float:
        seconds = 0.0
        if self.train is not None:
            start = time.perf_counter()
            self.model = self.model.fresh_copy().train(self.train)
            seconds = time.perf_counter() - start
        if self.options.test is not None:  # only the built model knows which columns it needs
            self.test = self.read_test(self.options.test, self.model)
        if self.options.save is not None:
            from j48py.storage import save

            save(self.model, self.options.save)
        return seconds

    def _new_evaluation(self) -> Evaluation:
        result = Evaluation(self.header if self.train is None else self.train, self.costs)
        if self.options.toggle is not None:
            result.toggle_eval_metrics(self.options.toggle.split(","))
        return result

    def _test_on(self, data: Instances | None) -> Evaluation:
        result = self._new_evaluation()
        result.evaluate_model(self.model, data)
        return result

    def _last_test(self) -> Evaluation:
        """On the held-out rows, or on the training data if there are none."""
        options = self.options
        if self.test is not None or not options.holds_rows_out:
            return self._test_on(self.train if self.test is None else self.test)
        result, random = self._new_evaluation(), Random(options.seed)
        keep = (lambda model: self.fold_models.append(str(model))) if options.fold_models else None
        if options.percentage is None:
            return result.cross_validate_model(self.model, self.train, self.folds, random, on_model=keep)
        shuffler = None if options.preserve_order else random
        return result.evaluate_split(self.model, self.train, options.percentage, shuffler, on_model=keep)

    @property
    def _last_rows(self) -> str:
        if self.test is not None:
            return "test data"
        return "training data" if self.options.percentage is None else "test split"

    def _results(self, shows_training: bool) -> Iterator[str]:
        options, result = self.options, None
        if shows_training and self.train is not None:
            result, seconds = _timed(lambda: self._test_on(self.train))
            yield _time_taken("test model on training data", seconds)
            yield self._figures(result, "\n=== Error on training data ===\n")
        if options.cross_validates:
            result, seconds = _timed(self._last_test)
            for number, model in enumerate(self.fold_models, 1):
                yield f"\n=== Classifier model (training fold {number}) ===\n\n{model}"
            yield _time_taken("perform cross-validation", seconds)
            kind = "Stratified cross-validation" if self.header.class_attribute.is_nominal else "Cross-validation"
            yield self._figures(result, f"\n\n=== {kind} ===\n")
        elif options.holds_rows_out:
            result, seconds = _timed(self._last_test)
            for model in self.fold_models:
                yield f"\n=== Classifier model (training split) ===\n\n{model}\n"
            yield _time_taken(f"test model on {self._last_rows}", seconds)
            yield self._figures(result, f"\n=== Error on {self._last_rows} ===\n")
        if result is not None and options.curve is not None:
            _write_curve(result.threshold_curve(options.curve_label or 0), options.curve)

    def _figures(self, result: Evaluation, title: str) -> str:
        options = self.options
        return result.to_report_string(title, complexity=options.complexity, class_details=not options.no_class_details)

    def _predictions(self, listing: Listing) -> Iterator[str]:
        data = self.train if self.test is None else self.test
        assert data is not None
        table = "".join(listing.lines(data, self._last_test().batches))
        if listing.file is not None:
            write_atomically(listing.file, [table, "\n"])
        where = "under cross-validation" if self.options.cross_validates else f"on {self._last_rows}"
        yield f"\n\n=== Predictions {where} ===\n\n"
        if not (listing.suppress and listing.file):
            yield table


def _listing(options: GeneralOptions) -> Listing | None:
    if options.listed is None and options.listing is None:
        return None
    from j48py.evaluation.listing import LISTINGS, PlainText

    if options.listed is not None:
        return PlainText(attributes=options.listed, distribution=options.distribution)
    return LISTINGS.make(options.listing or "")


def _timed(test: Callable[[], Evaluation]) -> tuple[Evaluation, float]:
    start = time.perf_counter()
    return test(), time.perf_counter() - start


def _time_taken(task: str, seconds: float) -> str:
    return f"\nTime taken to {task}: {fixed(seconds, 2)} seconds\n"


def _write_curve(curve: Instances, path: str) -> None:
    names = [quote(attribute.name) for attribute in curve.attributes]
    if path.lower().endswith(".csv"):
        head = [",".join(names)]
    else:
        head = [f"@relation {curve.relation_name}", "", *(f"@attribute {name} numeric" for name in names), "", "@data"]
    rows = [",".join("?" if math.isnan(x) else fixed(x, 6) for x in row) for row in curve.values.tolist()]
    write_atomically(path, (f"{line}\n" for line in [*head, *rows]))
