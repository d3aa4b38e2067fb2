"""Which schemes differ significantly, data set by data set."""

import functools
import math
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from j48py.core.errors import DataError, OptionError
from j48py.core.kinds import accept, choice, integer, real
from j48py.core.quoting import join_options, quote, split_options
from j48py.experiment import markup, plain_text
from j48py.experiment.columns import NAMED, SCHEME_KEYS, better_way
from j48py.experiment.entrants import unused_name
from j48py.experiment.results import CHECKSUM, Results, Row
from j48py.experiment.t_test import PairedTest, paired_test
from j48py.models.registry import SCHEMES

TRAINING, TESTING = "Number_of_training_instances", "Number_of_testing_instances"
FORMATS = ("text", "markdown", "latex", "csv")
Key = tuple[str, ...]  # of a data set or a scheme
Folds = dict[tuple[int, int], Row]  # by run and fold


class Rank(NamedTuple):
    scheme: int
    wins: int
    losses: int


class Comparison:
    """Weka's table, summary and ranking. Data sets and schemes are numbered from 0, by first appearance.

    A win is a significantly `better` mean. With `swap`, the two change places throughout: `datasets` then names the
    table's rows, which are schemes, and `schemes` its columns.
    """

    def __init__(
        self, results: Results, measure: str | None, base: int | str, level: float, better: str | None, swap: bool
    ) -> None:
        if not results.rows:
            raise DataError("The results hold no rows. Run the experiment first.")
        self.level: float = accept("the significance level", real(0, 1, strictly=True), level)
        self.measure, self.swap = _find_measure(results, measure), swap
        self.better: str = accept("better", choice("higher", "lower"), better or better_way(self.measure))
        self._folds = {keys[:: -1 if swap else 1]: folds for keys, folds in _sorted_out(results).items()}
        self._row_keys = list(dict.fromkeys(row for row, _ in self._folds))
        self._keys = list(dict.fromkeys(column for _, column in self._folds))
        self.schemes = _titles(self._keys)
        self.datasets = _titles(self._row_keys) if swap else [name for (name,) in self._row_keys]
        self.base = self._find_scheme(base)

    def _find_scheme(self, wanted: int | str) -> int:
        if not isinstance(wanted, str):
            found = [index for index in range(len(self.schemes)) if index == wanted]
        elif named := [i for i, key in enumerate(self._keys) if key[0] == wanted and (self.swap or NAMED in key)]:
            found = named
        else:
            name, *options = split_options(wanted) or [""]
            found = [index for index, key in enumerate(self._keys) if f".{key[0]}".endswith(f".{name.lstrip('.')}")]
            if wanted in self.schemes:
                found = [self.schemes.index(wanted)]
            elif not self.swap and (options or len(found) > 1):
                spelt_out = join_options(SCHEMES.make(wanted).get_options())
                found = [index for index in found if self._keys[index][1:2] == (spelt_out,)]
        if len(found) != 1:
            noun = "data sets" if self.swap else "schemes"
            raise OptionError(f"The base must be one of the {len(self.schemes)} {noun}: {'; '.join(self.schemes)}.")
        return found[0]

    def test(self, dataset: int, scheme: int, base: int | None = None) -> PairedTest:
        """One cell of the table."""
        ours, theirs = (
            self._folds.get((self._row_keys[dataset], self._keys[index]), {})
            for index in (self.base if base is None else base, scheme)
        )
        shared = sorted(ours.keys() & theirs.keys())
        if not self.swap and any(_met_other_rows(ours[at], theirs[at]) for at in shared):
            raise DataError(
                f"The schemes met different splits of {self.datasets[dataset]!r}, so their results cannot be paired. "
                "Run them with the same folds or percentage, and give different data sets different names."
            )
        pairs = [(ours[at].get(self.measure, math.nan), theirs[at].get(self.measure, math.nan)) for at in shared]
        return paired_test(pairs, _test_to_train(ours) if len(shared) > 1 else 0, self.level)

    @property
    def order(self) -> list[int]:
        """The schemes as the table shows them: the base first."""
        return sorted(range(len(self.schemes)), key=lambda scheme: scheme != self.base)

    @functools.cached_property
    def tests(self) -> list[list[PairedTest]]:
        """Data sets by schemes, against the base."""
        return [[self.test(row, scheme) for scheme in range(len(self.schemes))] for row in range(len(self.datasets))]

    def marks(self, scheme: int) -> tuple[int, int, int]:
        """How often it has `v`, no mark and `*`."""
        marks = [row[scheme].mark for row in self.tests if row[scheme].num_pairs]
        return marks.count("v"), marks.count(""), marks.count("*")

    def wins_ties_losses(self, scheme: int) -> tuple[int, int, int]:
        higher, ties, lower = self.marks(scheme)
        return (higher, ties, lower) if self.better == "higher" else (lower, ties, higher)

    @functools.cached_property
    def summary(self) -> list[list[tuple[int, int]]]:
        """`[a][b]`: on how many data sets b's mean is better than a's, and on how many significantly so."""
        schemes = range(len(self.schemes))
        counts = [[(0, 0) for _ in schemes] for _ in schemes]
        for a in schemes:
            for b in schemes[a + 1 :]:
                tests = [self.test(dataset, b, a) for dataset in range(len(self.datasets))]
                above = sum(t.mean > t.base_mean for t in tests), sum(t.mark == "v" for t in tests)
                below = sum(t.mean < t.base_mean for t in tests), sum(t.mark == "*" for t in tests)
                counts[a][b], counts[b][a] = (above, below) if self.better == "higher" else (below, above)
        return counts

    @property
    def ranking(self) -> list[Rank]:
        """By significant wins less losses against all other schemes, the most first."""
        ranks = [
            Rank(scheme, sum(row[scheme][1] for row in self.summary), sum(cell[1] for cell in self.summary[scheme]))
            for scheme in range(len(self.schemes))
        ]
        return sorted(ranks, key=lambda rank: (rank.wins - rank.losses, rank.scheme), reverse=True)

    def to_table_string(self, format: str = "text", *, std_dev: bool = False, decimals: int = 2) -> str:
        """Means and marks, as text, markdown, latex or csv."""
        decimals = accept("decimals", integer(0, 20), decimals)
        if accept("format", choice(*FORMATS), format) == "text":
            note = f"\n{plain_text.legend(self)}\n" * (self.better == "lower")
            return plain_text.table(self, std_dev, decimals) + note
        return markup.table(self, format, std_dev, decimals)

    def to_summary_string(self, format: str = "text") -> str:
        is_text = accept("format", choice(*FORMATS), format) == "text"
        return plain_text.summary(self) if is_text else markup.summary(self, format)

    def to_ranking_string(self, format: str = "text") -> str:
        is_text = accept("format", choice(*FORMATS), format) == "text"
        return plain_text.ranking(self) if is_text else markup.ranking(self, format)

    def __str__(self) -> str:
        return plain_text.heading(self) + plain_text.table(self, std_dev=False, decimals=2)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.schemes)} schemes on {len(self.datasets)} data sets by {self.measure}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self), "text/markdown": self.to_table_string("markdown")}


def _sorted_out(results: Results) -> dict[tuple[Key, Key], Folds]:
    """By data set and scheme."""
    names, sorted_out = _dataset_names(results), dict[tuple[Key, Key], Folds]()
    for row in results:
        dataset = names[row["Key_Dataset"], _checksum(row)]
        scheme = tuple(row[column] for column in SCHEME_KEYS if column in row)
        folds, place = sorted_out.setdefault(((dataset,), scheme), {}), (row["Key_Run"], row.get("Key_Fold", 0))
        if place in folds:
            raise DataError(
                f"{scheme[0]} has two results for run {place[0]} on {dataset!r}. If they are from different data sets, "
                "give each its own relation name; otherwise remove one."
            )
        folds[place] = row
    return sorted_out


def _checksum(row: Row) -> float | None:
    checksum: float = row.get(CHECKSUM, math.nan)
    return None if math.isnan(checksum) else checksum


def _dataset_names(results: Results) -> dict[tuple[str, float | None], str]:
    """By name and checksum. Weka's results have none, and join ours of the same name."""
    checksums: dict[str, dict[float | None, None]] = {}
    for row in results:
        checksums.setdefault(row["Key_Dataset"], {})[_checksum(row)] = None
    names = {(name, checksum): name for name, found in checksums.items() for checksum in found}
    for name, found in checksums.items():
        if None in found and len(found) > 2:
            raise DataError(f"Several data sets are called {name!r}. Give each its own relation name.")
        for checksum in () if None in found else list(found)[1:]:
            names[name, checksum] = unused_name(name, names.values())
    return names


def _titles(keys: list[Key]) -> list[str]:
    """Weka's, but a name that the user gave stands alone, unless two schemes have it."""
    names = [key[0] for key in keys]
    return [
        key[0]
        if key[2:] == (NAMED,) and names.count(key[0]) == 1
        else " ".join(map(quote, key)).replace("weka.classifiers.", "")
        for key in keys
    ]


def _met_other_rows(ours: Row, theirs: Row) -> bool:
    """Whether they differ in a figure that no scheme has a say in."""
    margins = {TRAINING: 0, "SF_mean_prior_entropy": 1e-5}
    columns = list(margins)[: 1 if ours.get("Number_unclassified") or theirs.get("Number_unclassified") else 2]
    return any(abs(ours.get(name, math.nan) - theirs.get(name, math.nan)) > margins[name] for name in columns)


def _test_to_train(folds: Folds) -> float:
    """In rows. Weka's files count the test *weight*, so for a cross-validation the number of folds is safer."""
    num_folds = max(fold for _, fold in folds)
    training, testing = (sum(row.get(column, math.nan) for row in folds.values()) for column in (TRAINING, TESTING))
    if num_folds > 1 and not training % (num_folds - 1) > 0:  # as whole runs of that many folds give
        return 1 / (num_folds - 1)
    if not (training > 0 and testing >= 0):
        raise DataError(f"The test needs the columns {TRAINING} and {TESTING}, with rows to train on. Add them.")
    return float(testing / training)


def _find_measure(results: Results, wanted: str | None) -> str:
    measures = {column.lower(): column for column in results.columns if not column.startswith(("Key_", CHECKSUM))}
    if wanted is None:
        nominal = all("Percent_correct" in row for row in results) and not any(
            math.isfinite(row.get("Correlation_coefficient", math.nan)) for row in results
        )
        wanted = "Percent_correct" if nominal else "Root_mean_squared_error"
    if str(wanted).lower() not in measures:
        raise OptionError(f"The results have no measure {wanted!r}. Choose one of: {', '.join(measures.values())}.")
    return measures[wanted.lower()]


def compare(
    results: Any,
    measure: str | None = None,
    *,
    base: int | str = 0,
    level: float = 0.05,
    better: str | None = None,
    swap: bool = False,
) -> Comparison:
    """Test each scheme against the base, given by its number from 0, its name or its Weka string.

    `results` is what `Experiment.run` gave, its DataFrame, or one or more files from j48py or Weka's Experimenter.
    The measure is a column; by default Percent_correct, or Root_mean_squared_error if a class is numeric.
    `better` is "lower" for errors, times and sizes and otherwise "higher", unless you say so. With `swap`, the schemes
    are the rows, and each data set is tested against a base data set.
    """
    if isinstance(results, str | os.PathLike):
        results = Results.read(results)
    elif hasattr(results, "to_dict"):
        results = Results.from_pandas(results)
    elif not isinstance(results, Results):
        paths = list(results) if isinstance(results, Iterable) else [results]
        if not all(isinstance(path, str | os.PathLike) for path in paths):
            raise DataError(f"compare takes an experiment's results, or their files, not {type(results).__name__}.")
        results = Results.read(*paths)
    return Comparison(results, measure, base, level, better, swap)
