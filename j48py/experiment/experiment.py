"""Runs every scheme on every data set, several times over."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from typing import Any, NamedTuple

from j48py import __version__
from j48py.core.errors import J48pyError, OptionError, warn
from j48py.core.files import FilePath
from j48py.core.kinds import accept, integer, optional
from j48py.core.progress import Progress
from j48py.core.spelling import on_command_line
from j48py.data.folds import check_folds
from j48py.data.header import Attribute
from j48py.data.instances import Instances
from j48py.evaluation.evaluation import PERCENTAGE
from j48py.experiment.columns import SCHEME_KEYS
from j48py.experiment.entrants import Entrant, Source, entrants_of, sources_of, unused_name
from j48py.experiment.fingerprints import data_digest, settings_digest
from j48py.experiment.journal import Finished, Journal, Known, open_journal
from j48py.experiment.results import CHECKSUM, Failure, Results, Row, format_of
from j48py.experiment.splits import Splitting
from j48py.experiment.tasks import Task
from j48py.experiment.workers import run_tasks

MAX_RESULT_ROWS = 2_000_000
# The runs on a table this large are cut into pieces, to share them among workers and to lose less to an interruption.
LEAST_CELLS_TO_CUT, PIECES = 100_000, 10


class Dataset(NamedTuple):
    """With no `table`, it cannot be read just now, and is known from the journal."""

    number: int
    name: str
    digest: str
    table: Instances | None


class Pair(NamedTuple):
    """A scheme on a data set."""

    digest: str
    dataset: Dataset
    entrant: Entrant


class Experiment:
    """Weka's Experimenter: repeated cross-validation, or repeated splits if `split_percentage` is given.

    `data` holds paths, Instances or DataFrames. `schemes` holds models, Weka strings or scikit-learn's estimators.
    Either may be a dict, which gives them names. Run number r, from `first_run`, is seeded with r. The figures that are
    for one class are for `ir_class`, a label or an index: by default the first.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if "splitting" in vars(self) and type(self) is Experiment:
            raise AttributeError(f"The {name!r} of an Experiment cannot be set. Make a new one, with its keywords.")
        super().__setattr__(name, value)

    def __init__(
        self,
        data: Iterable[object] | Mapping[str, object],
        schemes: Iterable[object] | Mapping[str, object],
        *,
        runs: int = 10,
        folds: int | None = None,
        split_percentage: float | None = None,
        preserve_order: bool = False,
        first_run: int = 1,
        class_attribute: str | int | None = None,
        ir_class: int | str | None = None,
    ) -> None:
        self.sources, self.entrants = sources_of(data, class_attribute), entrants_of(schemes)
        self.schemes = [each.scheme for each in self.entrants]
        self.ir_class, self._ir_class_given = 0 if ir_class is None else ir_class, ir_class is not None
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
        rows = len(self.sources) * len(self.schemes) * len(self.runs) * self.splitting.num_folds
        if rows > MAX_RESULT_ROWS:
            raise OptionError(f"That makes {rows} result rows, and the limit is {MAX_RESULT_ROWS}. Ask for fewer runs.")

    def run(self, out: FilePath | None = None, *, jobs: int | None = None, dask: Any = None) -> Results:
        """Run on `jobs` cores (all, by default), or on a Dask cluster, given as its address or a Client.

        With `out`, a .csv or .arff file, work is kept as it finishes, and running again carries on from there.
        A scheme or data set that fails is warned of and listed in the results' `failures`; the others go on.
        """
        jobs = accept("jobs", optional(integer(1, 4096)), None if jobs == -1 else jobs)
        if out is None:
            return self._run(None, jobs, dask)
        kind = format_of(out)
        with open_journal(out) as journal:
            results = self._run(journal, jobs, dask)
            journal.write_results(results.to_csv() if kind == "csv" else results.to_arff())
        return results

    def _run(self, journal: Journal | None, jobs: int | None, dask: Any) -> Results:
        failures: list[Failure] = []
        datasets = self._load(journal.datasets if journal else {}, failures)
        plans = [settings_digest(__version__, self.splitting, self.ir_class, each) for each in self.schemes]
        pairs = list(self._pair_up(datasets, plans, failures))
        finished = self._resume(journal, datasets, plans) if journal and pairs else {}
        broken = self._work(pairs, finished, journal, jobs, dask)
        for pair in pairs:
            if pair.digest in broken:
                _report(failures, Failure(pair.dataset.name, pair.entrant.label, broken[pair.digest]))
        rows = [row for pair in pairs if pair.digest not in broken for row in self._rows(pair, finished)]
        if not rows:
            raise J48pyError(f"Every part of the experiment failed. The first: {failures[0]}")
        return Results(rows, failures)

    def _load(self, known: Mapping[str, list[Known]], failures: list[Failure]) -> list[Dataset]:
        datasets: list[Dataset] = []
        for number, source in enumerate(self.sources):
            try:
                table = self._read(source)
            except J48pyError as error:
                kept = " The results that it gave before are kept." * (source.label in known)
                _report(failures, Failure(source.label, None, f"{error}{kept}"))
                if not kept:
                    continue
                dataset = Dataset(number, *known[source.label][-1], None)
            else:
                dataset = Dataset(number, source.name or table.relation_name, data_digest(table), table)
            datasets.append(dataset._replace(name=unused_name(dataset.name, (each.name for each in datasets))))
        return datasets

    def _read(self, source: Source) -> Instances:
        table = source.read()
        if self.splitting.percentage is None:
            check_folds(self.splitting.num_folds, len(table), table.source)
        if self._ir_class_given and table.class_attribute.is_nominal:
            _check_ir_class(self.ir_class, table.class_attribute)
        return table

    def _pair_up(self, datasets: list[Dataset], plans: list[str], failures: list[Failure]) -> Iterator[Pair]:
        for dataset in datasets:
            for entrant, plan in zip(self.entrants, plans, strict=True):
                try:
                    if dataset.table is not None:
                        entrant.scheme.check_data(dataset.table)
                except J48pyError as error:
                    _report(failures, Failure(dataset.name, entrant.label, str(error)))
                else:
                    yield Pair(dataset.digest + plan, dataset, entrant)

    def _resume(self, journal: Journal, datasets: list[Dataset], plans: list[str]) -> Finished:
        digests = [each.digest for each in datasets]
        for dataset in datasets:
            source = self.sources[dataset.number]
            if dataset.table is None:
                digests += (each.digest for each in journal.datasets[source.label])
            elif source.read_as_before and source.label in journal.datasets:
                with suppress(J48pyError):
                    digests.append(data_digest(source.read_as_before()))
        known = {self.sources[each.number].label: Known(each.name, each.digest) for each in datasets}
        return journal.resume({digest + plan for digest in digests for plan in plans}, self.runs, known)

    def _tasks(self, pair: Pair, table: Instances, finished: Finished) -> Iterator[Task]:
        folds, scheme = range(self.splitting.num_folds), pair.entrant.scheme
        size = -(-len(folds) // PIECES) if table.values.size >= LEAST_CELLS_TO_CUT else len(folds)
        for run in self.runs:
            for piece in (folds[first : first + size] for first in folds[::size]):
                if any((pair.digest, run, fold) not in finished for fold in piece):
                    yield Task(pair.digest, pair.dataset.number, scheme, self.splitting, self.ir_class, run, piece)

    def _work(
        self, pairs: list[Pair], finished: Finished, journal: Journal | None, jobs: int | None, dask: Any
    ) -> dict[str, str]:
        """Add to `finished` what it lacks, and give the reason for each pair that failed."""
        tables = {pair.dataset.number: pair.dataset.table for pair in pairs if pair.dataset.table is not None}
        distinct = {pair.digest: pair for pair in pairs if pair.dataset.number in tables}
        # The largest first, so that no worker is left alone with a long task at the end.
        by_size = sorted(distinct.values(), key=lambda pair: -tables[pair.dataset.number].values.size)
        tasks = [task for pair in by_size for task in self._tasks(pair, tables[pair.dataset.number], finished)]
        outcomes = run_tasks(tasks, {task.dataset: tables[task.dataset] for task in tasks}, jobs, dask)
        total = len(distinct) * len(self.runs) * self.splitting.num_folds
        done = total - sum(len(task.folds) for task in tasks)
        broken: dict[str, str] = {}
        with closing(outcomes), Progress(total, "model", done=done) as progress:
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
        scheme = dict(zip(SCHEME_KEYS, pair.entrant.keys, strict=True))
        checksum = {CHECKSUM: float(int(pair.dataset.digest[:8], 16))}
        for run in self.runs:
            for fold in range(self.splitting.num_folds):
                place = {"Key_Run": run} | ({"Key_Fold": fold + 1} if self.splitting.percentage is None else {})
                if figures := finished.get((pair.digest, run, fold)):
                    yield {"Key_Dataset": pair.dataset.name, **place, **scheme, **figures, **checksum}


def _check_ir_class(given: int | str, target: Attribute) -> None:
    labels, is_typed = target.values, on_command_line.get()
    if given not in (*labels, *range(len(labels))):
        raise OptionError(f"The class for precision and ROC area must be one of {', '.join(labels[:20])}.")
    if not isinstance(given, str) and (is_typed or target.label_type == "integer"):
        as_label, by_place = str(given + is_typed), labels[given]
        if as_label in labels and as_label != by_place:
            ways = (f"--ir-class label:{each}" if is_typed else f"ir_class={each!r}" for each in (as_label, by_place))
            raise OptionError(f"The class {as_label} could be a label or a place. Give {' or '.join(ways)}.")


def _report(failures: list[Failure], failure: Failure) -> None:
    failures.append(failure)
    warn(str(failure))
