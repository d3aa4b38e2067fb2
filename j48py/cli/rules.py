"""`j48py rules`: a saved tree as rules, as code, or as its attributes' importances."""

from j48py import views
from j48py.cli.arguments import make_parser, protect_inputs
from j48py.cli.one_tree import add_model_arguments, load_chosen
from j48py.cli.reading import add_reading_options, read_data
from j48py.core.errors import OptionError
from j48py.core.files import write_atomically
from j48py.views.sql_dialects import DIALECTS
from j48py.views.wording import figure, plain, table


def run(argv: list[str]) -> int:
    parser = make_parser("rules", "Write a saved tree as one rule for each leaf, or in another form.")
    add_model_arguments(parser)
    add_form = parser.add_mutually_exclusive_group().add_argument
    add_form("--python", action="store_true", help="as a Python function, predict(row), that needs no package")
    add_form("--sql", action="store_true", help="as an SQL expression")
    add_form("--importances", action="store_true", help="how much each attribute's tests do")
    parser.add_argument("--data", metavar="FILE", help="with --importances: measure by shuffling this file's columns")
    parser.add_argument("--probabilities", action="store_true", help="with --python or --sql: those, not the class")
    parser.add_argument("--dialect", choices=DIALECTS, help="with --sql: the database (default: sqlite)")
    parser.add_argument("--out", metavar="FILE", help="write to this file, as UTF-8")
    add_reading_options(parser)
    arguments = parser.parse_args(argv)
    protect_inputs([arguments.model, arguments.data], [arguments.out])
    for given, *needed in ("probabilities", "python", "sql"), ("dialect", "sql"), ("data", "importances"):
        if getattr(arguments, given) and not any(getattr(arguments, form) for form in needed):
            raise OptionError(
                f"--{given} has no effect without --{' or --'.join(needed)}. Add that, or remove --{given}."
            )

    model = load_chosen(arguments)
    if arguments.python:
        text = views.to_python(model, probabilities=arguments.probabilities).rstrip()
    elif arguments.sql:
        text = views.to_sql(model, arguments.dialect or "sqlite", probabilities=arguments.probabilities)
    elif arguments.importances:
        data = read_data(arguments.data, arguments, like=model) if arguments.data else None
        rows = [[plain(name), figure(share, 3)] for name, share in views.importances(model, data).items()]
        text = "\n".join(table([["attribute", "importance"], *rows]))
    else:
        text = str(views.rules(model))

    if arguments.out is None:
        print(text)
    else:
        write_atomically(arguments.out, text + "\n")
    return 0
