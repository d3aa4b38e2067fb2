"""`j48py EVALUATOR -i FILE -s SEARCH`: attribute selection as Weka runs it."""

from j48py.cli.class_command import FILE, HELP_FLAGS, WORDS, parse, print_help
from j48py.cli.reading import read_data
from j48py.cli.training_data import class_named
from j48py.core.errors import OptionError
from j48py.core.kinds import integer, optional
from j48py.core.options import OptionHandler, option, with_options
from j48py.selection.attribute_selection import AttributeSelection
from j48py.selection.evaluator import AttributeEvaluator
from j48py.selection.registry import EVALUATORS, SEARCHES
from j48py.selection.search import ASSearch


@with_options
class SelectionOptions(OptionHandler):
    source: str | None = option(None, "-i", "The data: ARFF, CSV, or example:iris and the like.", FILE)
    target: str | None = option(None, "-c", "The class: a number from 1, first, last (the default) or a name.", WORDS)
    search: ASSearch | None = option(
        None, "-s", 'The search, such as "BestFirst -D 2". For single attributes: Ranker.', optional(SEARCHES.kind)
    )
    folds: int | None = option(None, "-x", "Also select on the training rows of so many folds.", optional(integer(2)))
    seed: int = option(1, "-n", "The seed of those folds.", integer())


def run(argv: list[str]) -> int:
    if any(argv[0].rpartition(".")[2] == full.rpartition(".")[2] for full in SEARCHES.places):
        print_help(SEARCHES.find(argv[0]), SelectionOptions, f'EVALUATOR -i FILE -s "{argv[0]} [options]"')
        if HELP_FLAGS.intersection(argv):
            return 0
        raise OptionError(f"{argv[0]} is a search. Name an evaluator first, and give the search after -s.")
    cls = EVALUATORS.find(argv[0])
    general, own, reading = parse(argv, cls, SelectionOptions, f"{cls.__name__} -i FILE [-s SEARCH] [options]")
    evaluator, options = cls.from_options(own), SelectionOptions.from_options(general)
    ranks = isinstance(evaluator, AttributeEvaluator)
    if options.source is None:
        raise OptionError(f"No data was given. Try: j48py {argv[0]} -i example:iris{' -s BestFirst' * (not ranks)}")
    if options.search is None and not ranks:
        raise OptionError(f"{cls.__name__} needs a search. Add -s BestFirst, or -s GreedyStepwise.")
    selection = AttributeSelection(evaluator=evaluator, search=options.search or SEARCHES.make("Ranker"))
    if options.folds:
        selection.xval, selection.folds, selection.seed = True, options.folds, options.seed
    target, labels_only = class_named(options.target), not evaluator.takes_numeric_class
    data = read_data(options.source, reading, class_attribute=target, nominal_class=labels_only)
    print(selection.select_attributes(data).to_results_string())
    return 0
