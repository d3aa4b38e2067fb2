"""`j48py compare`: the significance tests on an experiment's results."""

from j48py.cli.arguments import make_parser
from j48py.core.errors import OptionError
from j48py.experiment import plain_text
from j48py.experiment.comparison import FORMATS, compare
from j48py.experiment.results import Results


def run(argv: list[str]) -> int:
    parser = make_parser(
        "compare",
        "Test each scheme against a base with the corrected resampled paired t-test. "
        "v marks a significantly higher mean and * a lower one, so for an error * is the win.",
    )
    add = parser.add_argument
    add("results", nargs="+", help=".csv or .arff files from `j48py experiment` or from Weka's Experimenter")
    add("--measure", help="a column's name, or its number from 1 (default: Percent_correct, or the RMSE)")
    add(
        "--base",
        default="1",
        help='a scheme\'s number from 1, its name, or its string, such as "J48 -C 0.1" (default: 1)',
    )
    add("--level", type=float, default=0.05, help="the significance level (default: 0.05)")
    add("--better", choices=("higher", "lower"), help="what wins (default: lower for errors, times and sizes)")
    add("--swap", action="store_true", help="a row for each scheme, and test the data sets against a base data set")
    add("--std-dev", action="store_true", help="show standard deviations")
    add("--decimals", type=int, default=2, help="decimals of the means (default: 2)")
    add("--summary", action="store_true", help="print the wins of each scheme over each other, not the table")
    add("--ranking", action="store_true", help="print the schemes by wins less losses, not the table")
    add("--format", choices=FORMATS, default="text")
    arguments = parser.parse_args(argv)

    results, measure = Results.read(*arguments.results), arguments.measure
    if measure and measure.isdecimal():
        if not 0 < int(measure) <= len(results.columns):
            raise OptionError(f"There is no column {measure}: they run from 1 to {len(results.columns)}.")
        measure = results.columns[int(measure) - 1]
    base = int(arguments.base) - 1 if arguments.base.isdecimal() else arguments.base
    comparison = compare(
        results, measure, base=base, level=arguments.level, better=arguments.better, swap=arguments.swap
    )
    blocks = [comparison.to_summary_string(arguments.format)] if arguments.summary else []
    blocks += [comparison.to_ranking_string(arguments.format)] if arguments.ranking else []
    if not blocks:
        table = comparison.to_table_string(arguments.format, std_dev=arguments.std_dev, decimals=arguments.decimals)
        blocks = [table.removesuffix(f"\n{plain_text.legend(comparison)}\n") if arguments.format == "text" else table]
    print(plain_text.heading(comparison) if arguments.format == "text" else "", "\n".join(blocks), sep="", end="")
    return 0
