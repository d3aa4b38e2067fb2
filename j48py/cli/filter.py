"""`j48py FILTER -i FILE -o FILE`: a filter as Weka runs it."""

import attrs

from j48py.cli.arguments import protect_inputs
from j48py.cli.class_command import FILE, WORDS, parse
from j48py.cli.data_output import OutputOptions, input_path, put
from j48py.cli.reading import read_data
from j48py.cli.training_data import class_named
from j48py.core.errors import OptionError
from j48py.core.options import option, with_options
from j48py.data.instances import Instances
from j48py.data.writers import arff_text
from j48py.filters.base import Filter
from j48py.filters.registry import FILTERS


@with_options
class FilterOptions(OutputOptions):
    source: str | None = option(None, "-i", "The data. Default: standard input.", FILE)
    out: str | None = option(None, "-o", "Where to write it, filtered, as ARFF. Default: standard output.", FILE)
    target: str | None = option(None, "-c", "The class: a number from 1, first, last or a name. Default: none.", WORDS)
    batch: bool = option(False, "-b", "Learn from -i, and then filter -r in the same way.")
    second_source: str | None = option(None, "-r", "With -b, the second file.", FILE)
    second_out: str | None = option(None, "-s", "With -b, where to write that. Default: standard output.", FILE)

    def check_options(self) -> None:
        if self.batch and self.second_source is None:
            raise OptionError("-b needs a second file to filter. Add -r FILE.")
        if not self.batch and (self.second_source or self.second_out):
            raise OptionError("-r and -s have no effect without -b. Add that.")


def run(argv: list[str]) -> int:
    cls = FILTERS.find(argv[0])
    general, own, reading = parse(argv, cls, FilterOptions, f"{FILTERS.full_name(cls)} -i FILE -o FILE [options]")
    chosen, options = cls.from_options(own), FilterOptions.from_options(general)
    if options.target is None and _needs_class(chosen):
        raise OptionError(f"{cls.__name__} needs to know the class. Add -c last, or its number or name.")
    protect_inputs([options.source, options.second_source], [options.out, options.second_out])

    first = read_data(input_path(options.source, argv[0]), reading, class_attribute=class_named(options.target))
    if options.target is None:
        header = attrs.evolve(first.header, class_index=-1)
        first = Instances.trusted(header, first.values, first.weights, first.source, first.sparse)
    tables = [first, read_data(options.second_source, reading, like=first)] if options.second_source else [first]
    # Both are filtered before either is written, so that a fault leaves no half of a pair.
    for table, path in zip(list(map(chosen.apply, tables)), [options.out, options.second_out], strict=False):
        put(arff_text(table, options.decimals, after_header="\n"), path)
    return 0


def _needs_class(chosen: Filter) -> bool:
    """AttributeSelection takes the last attribute, as in Weka."""
    names = [FILTERS.full_name(type(part)) for part in chosen.parts()]
    return any(name.startswith("weka.filters.supervised.") and not name.endswith("Selection") for name in names)
