"""`j48py trace`: each decision of a build."""

from j48py.cli.arguments import make_parser, protect_inputs
from j48py.cli.reading import add_reading_options
from j48py.cli.training_data import read_training
from j48py.core.quoting import split_options
from j48py.models.registry import make_scheme
from j48py.views import draw, trace
from j48py.views.subjects import as_tree


def run(argv: list[str]) -> int:
    parser = make_parser("trace", "Build a tree, and show why each node was split, collapsed or pruned.")
    add = parser.add_argument
    add("scheme", help="a tree scheme, followed by any of its options: J48 -C 0.1")
    add("-t", dest="train", metavar="FILE", required=True, help="the training data")
    add("-c", dest="target", metavar="CLASS", help="the class: a number from 1, first, last (the default) or a name")
    add("--depth", metavar="N", type=int, help="only the steps down to this depth; the root has depth 0")
    add("--node", metavar="N", type=int, help="only the steps at this node, and --depth levels below it")
    add("--decimals", metavar="N", type=int, default=3, help="of the printed figures (default: 3)")
    add("--out", metavar="FILE.html", help="write a page that steps through the build, in place of the text")
    add_reading_options(parser)
    arguments, options = parser.parse_known_args(argv)
    protect_inputs([arguments.train], [arguments.out])

    scheme = as_tree(make_scheme([*split_options(arguments.scheme), *options]), "trace")
    data = read_training(arguments.train, arguments.target, arguments, [scheme])
    steps = trace(scheme, data, depth=arguments.depth, node=arguments.node)
    if arguments.out is None:
        print(steps.text(arguments.decimals))
    else:
        draw(steps, arguments.out, decimals=arguments.decimals)
    return 0
