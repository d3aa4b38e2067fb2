"""`j48py experiment`: several schemes on several data sets."""

import argparse
import functools
import re

from j48py.cli import FAILED
from j48py.cli.arguments import make_parser
from j48py.cli.reading import add_reading_options
from j48py.cli.training_data import read_training
from j48py.experiment.entrants import Entrant, Source, entrant_of
from j48py.experiment.experiment import Experiment
from j48py.models.base import Classifier


def run(argv: list[str]) -> int:
    parser = make_parser(
        "experiment",
        "Run every scheme on every data set, as Weka's Experimenter does. Finished work is kept beside the results, "
        "so the same command carries on after an interruption.",
    )
    add = parser.add_argument
    add("--data", nargs="+", action="extend", required=True, metavar="FILE", help="the data sets")
    add("--scheme", nargs="+", action="extend", required=True, help='"J48 -C 0.1", or named: "pruned=J48 -C 0.1"')
    add("--out", required=True, metavar="FILE", help="the results, a .csv or .arff file")
    add("--runs", type=int, default=10, metavar="N", help="repetitions, each seeded with its number (default: 10)")
    add("--first-run", type=int, default=1, metavar="N", help="the number of the first run (default: 1)")
    add("--folds", type=int, metavar="N", help="folds of each cross-validation (default: 10)")
    add("--split-percentage", type=float, metavar="X", help="train on this percentage of the rows, in place of folds")
    add("--preserve-order", action="store_true", help="split the rows in their order, not at random")
    add("--class", dest="target", metavar="ATTRIBUTE", help="the class: a name, a number from 1, first or last")
    add(
        "--ir-class",
        metavar="LABEL",
        help="the class for precision, ROC area...: a label or number from 1",
    )
    add("--jobs", type=int, metavar="N", help="worker processes (default: one for each core)")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster whose scheduler is at this address")
    add_reading_options(parser)
    arguments = parser.parse_args(argv)

    entrants = list(map(_entrant, arguments.scheme))
    experiment = Experiment(
        [_source(path, arguments, [each.scheme for each in entrants]) for path in arguments.data],
        entrants,
        runs=arguments.runs,
        first_run=arguments.first_run,
        folds=arguments.folds,
        split_percentage=arguments.split_percentage,
        preserve_order=arguments.preserve_order,
        ir_class=_ir_class(arguments.ir_class),
    )
    results = experiment.run(arguments.out, jobs=arguments.jobs, dask=arguments.dask)
    lost = f", without the {len(results.failures)} that failed above" if results.failures else ""
    print(f"Wrote {len(results)} results to {arguments.out}{lost}.")
    return FAILED if results.failures else 0


def _ir_class(word: str | None) -> int | str | None:
    return word and (int(word) - 1 if word.isdecimal() else word.removeprefix("label:"))


def _entrant(word: str) -> Entrant:
    named = re.fullmatch(r"((?:(?! -)[^=])+)=(.*)", word, re.DOTALL)
    return entrant_of(named[2], named[1].strip()) if named else entrant_of(word)


def _source(path: str, arguments: argparse.Namespace, schemes: list[Classifier]) -> Source:
    """A CSV file's class may be numbers or labels. The first scheme that takes only one of those decides."""
    choosy = [each for each in schemes if each.capabilities.nominal_class != each.capabilities.numeric_class]
    read = functools.partial(read_training, path, arguments.target, arguments)
    if not choosy:
        return Source(path, functools.partial(read, schemes))
    earlier = [each for each in schemes if each.capabilities.numeric_class != choosy[0].capabilities.numeric_class]
    return Source(
        path, functools.partial(read, choosy[:1]), None, functools.partial(read, earlier) if earlier else None
    )
