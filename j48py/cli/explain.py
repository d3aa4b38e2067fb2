"""`j48py explain`: why one row of a file gets its prediction."""

from j48py.cli.arguments import make_parser
from j48py.cli.one_tree import add_model_arguments, chosen_row, load_chosen
from j48py.cli.reading import add_reading_options, read_data
from j48py.views import explain
from j48py.views.subjects import as_tree


def run(argv: list[str]) -> int:
    parser = make_parser("explain", "Follow one row through a saved tree, and add its leaves up to the prediction.")
    add_model_arguments(parser)
    parser.add_argument("data", help="the file that has the row")
    parser.add_argument("--row", metavar="N", type=int, required=True, help="the row's number, from 1")
    parser.add_argument("--decimals", metavar="N", type=int, default=3, help="of the figures (default: 3)")
    add_reading_options(parser)
    arguments = parser.parse_args(argv)

    model = as_tree(load_chosen(arguments), "explain")
    data = read_data(arguments.data, arguments, like=model)
    print(explain(model, chosen_row(data, arguments)).text(arguments.decimals))
    return 0
