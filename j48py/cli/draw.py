"""`j48py draw`: a saved tree as a picture."""

from j48py.cli.arguments import make_parser
from j48py.storage import load
from j48py.views import draw


def run(argv: list[str]) -> int:
    parser = make_parser("draw", "Draw a saved tree. It needs no Graphviz.")
    parser.add_argument("model", help="a model file, as -d writes it")
    parser.add_argument(
        "--out", metavar="FILE", required=True, help="a picture (.svg), a page to explore (.html), or .dot"
    )
    parser.add_argument("--depth", metavar="N", type=int, help="show only so many levels of tests")
    arguments = parser.parse_args(argv)
    draw(load(arguments.model), arguments.out, depth=arguments.depth)
    return 0
