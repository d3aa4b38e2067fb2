"""Runs every scheme on every data set, several times over."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from j48py import __version__
from j48py.core.errors import J48pyError, OptionError, warn
from j48py.core.files import FilePath
from j48py.core.kinds import accept, integer, optional
from j48py.core.options import OptionHandler
from j48py.core.quoting import join_options
from j48py.data.files import read
from j48py.data.folds import check_folds
from j48py.data.instances import Instances
from j48py.data.matching import as_instances
from j48py.evaluation.evaluation import PERCENTAGE, Evaluation
from j48py.evaluation.progress import Progress
from j48py.experiment.columns import VERSION_IDS
from j48py.experiment.journal import Finished, Journal
from j48py.experiment.results import Failure, Results, Row, format_of
from j48py.experiment.splits import Splitting
from j48py.experiment.tasks import Task
from j48py.experiment.workers import run_tasks
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES

MAX_RESULT_ROWS = 2_000_000
# The runs on a table this large are cut into pieces, to share them among workers and to lose less to an interruption.
LEAST_CELLS_TO_CUT, PIECES = 100_000, 10


class Source(NamedTuple):
    """A data set that is read only when the experiment runs. `label` names it in a failure; `name`, in the results."""

    label: str
    read: Callable[[], Instances]
    name: str | None = None


class Pair(NamedTuple):
    """A scheme on a data set."""

    digest: str
    dataset: int
    name: str
    scheme: Classifier


class Experiment:
    """Weka's Experimenter: repeated cross-validation, or repeated splits if `split_percentage` is given.

    `data` holds paths, Instances or DataFrames; as a dict, it also names them. `schemes` holds models or Weka strings.
    Run number r, from `first_run`, is seeded with r. The figures that are for one class are for `ir_class`.
    """

    def __init__(
        self,
        data: Iterable[object] | Mapping[str, object],
        schemes: Iterable[Classifier | str],
        *,
        runs: int = 10,
        folds: int | None = None,
        split_percentage: float | None = None,
        preserve_order: bool = False,
        first_run: int = 1,
        class_attribute: str | int | None = None,
        ir_class: int | str = 0,
    ) -> None:
        named = data.items() if isinstance(data, Mapping) else [(None, each) for each in _several(data)]
        self.sources = [_source(each, number, name, class_attribute) for number, (name, each) in enumerate(named, 1)]
        self.schemes: list[Classifier] = [
            accept("a scheme", SCHEMES.kind, each).fresh_copy() for each in _several(schemes)
        ]
        self.ir_class = ir_class
        first_run = accept("first_run", integer(), first_run)
        self.runs = range(first_run, first_run + accept("runs", integer(1), runs))
        if split_percentage is None:
            self.splitting = Splitting(accept("folds", integer(2), 10 if folds is None else folds))
        else:
            self.splitting = Splitting(1, accept("the percentage", PERCENTAGE, split_percentage), bool(preserve_order))
        if split_percentage is not None and folds is not None:
            raise OptionError("An experiment has either folds or a split percentage. Remove one.")
        if preserve_order and split_percentage is None:
            raise OptionError("Only a split can preserve the order. Give a split percentage too.")
        self._check_plan()

    def _check_plan(self) -> None:
        if not self.sources or not self.schemes:
            raise OptionError("An experiment needs at least one data set and one scheme.")
        strings = [SCHEMES.specification(scheme) for scheme in self.schemes]
        if repeated := [each for index, each in enumerate(strings) if each in strings[:index]]:
            raise OptionError(f"The scheme {repeated[0]!r} is given twice. Remove one.")
        rows = len(self.sources) * len(self.schemes) * len(self.runs) * self.splitting.num_folds
        if rows > MAX_RESULT_ROWS:
            raise OptionError(f"That makes {rows} result rows, and the limit is {MAX_RESULT_ROWS}. Ask for fewer runs.")

    def run(self, out: FilePath | None = None, *, jobs: int | None = None, dask: Any = None) -> Results:
        """Run on `jobs` cores (all, by default), or on a Dask cluster, given as its address or a Client.

        With `out`, a .csv or .arff file, work is kept as it finishes, and running again carries on from there.
        A scheme or data set that fails is warned of and listed in the results' `failures`; the others go on.
        """
        jobs = accept("jobs", optional(integer(1, 4096)), None if jobs == -1 else jobs)
        kind, journal = (None, None) if out is None else (format_of(out), Journal(out))
        failures: list[Failure] = []
        datasets = dict(self._load(failures))
        pairs = list(self._pair_up(datasets, failures))
        finished = journal.resume({pair.digest for pair in pairs}, self.runs) if journal and pairs else {}
        tables = {number: table for number, (_, table) in datasets.items()}
        broken = self._work(pairs, tables, finished, journal, jobs, dask)
        for pair in pairs:
            if pair.digest in broken:
                _report(failures, Failure(pair.name, SCHEMES.specification(pair.scheme), broken[pair.digest]))
        rows = [row for pair in pairs if pair.digest not in broken for row in self._rows(pair, finished)]
        if not rows:
            raise J48pyError(f"Every part of the experiment failed. The first: {failures[0]}")
        results = Results(rows, failures)
        if journal:
            journal.write_results(results.to_csv() if kind == "csv" else results.to_arff())
        return results

    def _load(self, failures: list[Failure]) -> Iterator[tuple[int, tuple[str, Instances]]]:
        names: set[str] = set()
        for number, source in enumerate(self.sources):
            try:
                table = source.read()
                if self.splitting.percentage is None:
                    check_folds(self.splitting.num_folds, len(table), table.source)
                if table.class_attribute.is_nominal:
                    Evaluation(table.header).index_of_class(self.ir_class)
            except J48pyError as error:
                _report(failures, Failure(source.label, None, str(error)))
                continue
            stem = name = source.name or table.relation_name
            copies = 1
            while name in names:  # or the tests would take two data sets for one
                copies += 1
                name = f"{stem} ({copies})"
            names.add(name)
            yield number, (name, table)

    def _pair_up(self, datasets: dict[int, tuple[str, Instances]], failures: list[Failure]) -> Iterator[Pair]:
        for number, (name, table) in datasets.items():
            shared = hashlib.sha256(repr((__version__, self.splitting, self.ir_class, table.header)).encode())
            shared.update(table.values.data)
            shared.update(table.weights.data)
            for scheme in self.schemes:
                try:
                    scheme.check_data(table)
                except J48pyError as error:
                    _report(failures, Failure(name, SCHEMES.specification(scheme), str(error)))
                    continue
                digest = shared.copy()
                digest.update(repr(_settings(scheme)).encode())
                yield Pair(digest.hexdigest()[:32], number, name, scheme)

    def _tasks(self, pair: Pair, table: Instances, finished: Finished) -> Iterator[Task]:
        folds = range(self.splitting.num_folds)
        size = -(-len(folds) // PIECES) if table.values.size >= LEAST_CELLS_TO_CUT else len(folds)
        for run in self.runs:
            for piece in (folds[first : first + size] for first in folds[::size]):
                if any((pair.digest, run, fold) not in finished for fold in piece):
                    yield Task(pair.digest, pair.dataset, pair.scheme, self.splitting, self.ir_class, run, piece)

    def _work(
        self,
        pairs: list[Pair],
        tables: dict[int, Instances],
        finished: Finished,
        journal: Journal | None,
        jobs: int | None,
        dask: Any,
    ) -> dict[str, str]:
        """Add to `finished` what it lacks, and give the reason for each pair that failed."""
        # The largest first, so that no worker is left alone with a long task at the end.
        distinct = sorted({pair.digest: pair for pair in pairs}.values(), key=lambda p: -tables[p.dataset].values.size)
        tasks = [task for pair in distinct for task in self._tasks(pair, tables[pair.dataset], finished)]
        outcomes = run_tasks(tasks, {task.dataset: tables[task.dataset] for task in tasks}, jobs, dask)
        total = len(distinct) * len(self.runs) * self.splitting.num_folds
        broken: dict[str, str] = {}
        with closing(outcomes), Progress(total, "model", done=len(finished)) as progress:
            for outcome in outcomes:
                progress.advance(len(outcome.folds))
                if outcome.failure is not None:
                    broken.setdefault(outcome.pair, outcome.failure)
                    continue
                if journal:
                    journal.record(outcome)
                for fold, figures in zip(outcome.folds, outcome.figures, strict=True):
                    finished[outcome.pair, outcome.run, fold] = figures
        return broken

    def _rows(self, pair: Pair, finished: Finished) -> Iterator[Row]:
        name = SCHEMES.full_name(type(pair.scheme))
        scheme = {
            "Key_Scheme": name,
            "Key_Scheme_options": join_options(pair.scheme.get_options()),
            "Key_Scheme_version_ID": str(VERSION_IDS.get(name, 1)),
        }
        for run in self.runs:
            for fold in range(self.splitting.num_folds):
                place = {"Key_Run": run} | ({"Key_Fold": fold + 1} if self.splitting.percentage is None else {})
                yield {"Key_Dataset": pair.name, **place, **scheme, **finished[pair.digest, run, fold]}


def _source(given: object, number: int, name: str | None, class_attribute: str | int | None) -> Source:
    if isinstance(given, Source):
        return given
    name = None if name is None else str(name)
    if isinstance(given, str | os.PathLike):
        return Source(name or str(given), lambda: read(given, class_attribute=class_attribute), name)
    return Source(name or f"data set {number}", lambda: as_instances(given, class_attribute), name)


def _settings(value: Any) -> object:
    """All that sets a scheme apart. Its string would not do: that of a wrapped estimator may be cut short."""
    if isinstance(value, list | tuple):
        return [_settings(each) for each in value]
    if isinstance(value, type) or not hasattr(value, "get_params"):
        return value.tolist() if isinstance(value, np.ndarray) else value
    parts = vars(value.fresh_copy()) if isinstance(value, OptionHandler) else value.get_params(deep=False)
    return type(value), [(name, _settings(parts[name])) for name in sorted(parts)]


def _several(given: Any) -> list[Any]:
    """One path, table or scheme stands for a list of one."""
    alone = isinstance(given, str | Instances) or hasattr(given, "columns") or not isinstance(given, Iterable)
    return [given] if alone else list(given)


def _report(failures: list[Failure], failure: Failure) -> None:
    failures.append(failure)
    warn(str(failure))
