"""`j48py SCHEME -t FILE ...`: Weka's own command line."""

from j48py.cli import COMMANDS
from j48py.cli.arguments import make_parser, protect_inputs
from j48py.cli.general_options import GeneralOptions, separate
from j48py.cli.reading import add_reading_options, read_data
from j48py.cli.report import Report
from j48py.cli.training_data import class_named, read_training
from j48py.core.errors import DataError, OptionError
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES

HELP_FLAGS = {"-h", "-help", "--help"}


def run(argv: list[str]) -> int:
    name, *tokens = argv
    scheme = _find_scheme(name)
    parser = make_parser(name, "")
    add_reading_options(parser)
    if not tokens or HELP_FLAGS.intersection(tokens):
        from j48py.cli.scheme_help import scheme_help

        print(scheme_help(scheme, parser.format_help().rpartition("\n\n")[2]), end="")
        if not tokens:
            raise OptionError(f"No data was given. Try: j48py {name} -t example:iris")
        return 0
    general, others, nested = separate(tokens, scheme)
    reading, own = parser.parse_known_args(others)
    model = scheme.from_options(own + nested)
    options = GeneralOptions.from_options(general)

    train = None
    if options.train is not None:
        train = read_training(options.train, options.target, reading, [model])
        model.check_data(train)
        header = train.header
    else:
        model = _load(options, own + nested)
        header = model.header
    test = None if options.test is None else read_data(options.test, reading, like=header)
    report = Report(options, model, header, train, test)
    inputs = [options.train, options.test, options.costs, options.load]
    protect_inputs(
        inputs,
        [options.save, options.curve, report.listing.file if report.listing else None],
    )
    for part in report.parts(own + nested):
        print(part, end="")
    print()
    return 0


def _find_scheme(name: str) -> type[Classifier]:
    if name.startswith("-"):
        raise OptionError(f"Name a scheme or a command before {name}, as in: j48py J48 -t FILE. See: j48py --help")
    try:
        return SCHEMES.find(name)
    except OptionError as error:
        raise OptionError(f"{error} Its commands: {', '.join(COMMANDS)}.") from None


def _load(options: GeneralOptions, scheme_options: list[str]) -> Classifier:
    from j48py.storage import load

    if scheme_options:
        raise OptionError(f"A loaded model keeps its own options. Remove {' '.join(scheme_options)}, or use -t.")
    model = load(str(options.load))
    if (target := class_named(options.target)) is not None and model.header.index_of(
        target
    ) != model.header.class_index:
        name = model.header.class_attribute.name
        raise DataError(f"predicts {name!r}, which is not -c {options.target}. Remove -c.", options.load)
    return model
