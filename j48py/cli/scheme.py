"""`j48py SCHEME -t FILE ...`: Weka's own command line."""

from pathlib import Path

from j48py.cli import COMMANDS
from j48py.cli.arguments import protect_inputs
from j48py.cli.class_command import parse, print_help
from j48py.cli.general_options import GeneralOptions
from j48py.cli.reading import read_data
from j48py.cli.report import Report
from j48py.cli.training_data import class_named, read_training
from j48py.core.errors import DataError, OptionError
from j48py.core.files import check_writable
from j48py.data.examples import PREFIX
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES


def run(argv: list[str]) -> int:
    scheme = _find_scheme(argv[0])
    usage = f"{scheme.__name__} -t FILE [options]\n       j48py {SCHEMES.full_name(scheme)} ..."
    if len(argv) == 1:
        print_help(scheme, GeneralOptions, usage)
        raise OptionError(f"No data was given. Try: j48py {argv[0]} -t example:iris")
    general, own, reading = parse(argv, scheme, GeneralOptions, usage)
    model = scheme.from_options(own)
    options = GeneralOptions.from_options(general)

    train = None
    if options.train is not None:
        train = read_training(options.train, options.target, reading, [model])
        model.check_data(train)
        header = train.header
    else:
        model = _load(options, own)
        header = model.header
    if options.test and options.test != "-" and not options.test.startswith(PREFIX) and not Path(options.test).exists():
        raise DataError("cannot be read: No such file or directory.", options.test)  # said before any long work
    report = Report(options, model, header, train, lambda path, built: read_data(path, reading, like=built))
    inputs = [options.train, options.test, options.costs, options.load]
    inputs += [getattr(part, "cost_file", None) for part in model.parts()]
    protect_inputs(inputs, [options.save, options.curve, report.listing.file if report.listing else None])
    if options.save is not None:
        check_writable(options.save, opening=b"{")
    for part in report.parts(own):
        print(part, end="")
    print()
    return 0


def _find_scheme(name: str) -> type[Classifier]:
    if name.startswith("-"):
        raise OptionError(f"Name a scheme or a command before {name}, as in: j48py J48 -t FILE. See: j48py --help")
    try:
        return SCHEMES.find(name)
    except OptionError as error:
        raise OptionError(f"{error} Its commands: {', '.join(COMMANDS)}. For its filters, see: j48py --help") from None


def _load(options: GeneralOptions, scheme_options: list[str]) -> Classifier:
    from j48py.storage import load

    if scheme_options:
        raise OptionError(f"A loaded model keeps its own options. Remove {' '.join(scheme_options)}, or use -t.")
    model = load(str(options.load))
    target = class_named(options.target)
    if target is not None and model.header.index_of(target) != model.header.class_index:
        name = model.header.class_attribute.name
        raise DataError(f"predicts {name!r}, which is not -c {options.target}. Remove -c.", options.load)
    return model
