"""`j48py draw`: a saved tree as a picture."""

from j48py.cli.arguments import make_parser, protect_inputs
from j48py.cli.one_tree import add_model_arguments, chosen_row, load_chosen
from j48py.cli.reading import add_reading_options, read_data
from j48py.core.errors import OptionError
from j48py.views import draw
from j48py.views.subjects import as_tree


def run(argv: list[str]) -> int:
    parser = make_parser("draw", "Draw a saved tree. It needs no Graphviz.")
    add = parser.add_argument
    add_model_arguments(parser)
    add("--out", metavar="FILE", required=True, help="a picture (.svg, .pdf, .png), a page to explore (.html), or .dot")
    add("--depth", metavar="N", type=int, help="show only so many levels of tests")
    add("--data", metavar="FILE", help="rows to show at each numeric test, and in the leaves of a regression tree")
    add("--row", metavar="N", type=int, help="light up the path of this row of --data, counted from 1")
    add_reading_options(parser)
    arguments = parser.parse_args(argv)
    protect_inputs([arguments.model, arguments.data], [arguments.out])

    model, data, row = as_tree(load_chosen(arguments), "draw"), None, None
    if arguments.data is not None:
        data = read_data(arguments.data, arguments, like=model)
    if arguments.row is not None:
        if data is None:
            raise OptionError("--row needs the file that has the row. Add --data FILE.")
        row = chosen_row(data, arguments)
        data = data if data.has_class_values else None  # new rows have a path, but nothing to chart
    draw(model, arguments.out, depth=arguments.depth, data=data, row=row)
    return 0
