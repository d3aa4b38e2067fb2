"""Compare the regressors on the ARFF files of a folder: python examples/compare_regressors.py FOLDER

Prints the table of docs/regression-trees.md: root relative squared errors over ten times ten folds, with the marks
of the corrected resampled t-test against M5P. Files with more than --max-rows rows are left out.
"""

import argparse
from pathlib import Path

import j48py

TREES = {
    "M5P": j48py.M5P(),
    "M5Rules": j48py.M5Rules(),
    "ModelTree": j48py.ModelTree(),
    "RegressionTree": j48py.RegressionTree(),
    "RegressionTree -R": j48py.RegressionTree(reduced_error_pruning=True),
    "REPTree": j48py.REPTree(),
    "LinearRegression": j48py.LinearRegression(),
}
OTHERS = {
    **{method: j48py.CombinedRegressor(method=method) for method in ("bem", "gem", "lr", "lrc", "ridge", "pcr")},
    "PCR": j48py.PCR(),
    "Ridge": j48py.make_scheme("LinearRegression -S 1 -C -R 1"),
    "Bayes": j48py.NaiveBayesRegression(),
    "Bayes tree": j48py.NaiveBayesRegressionTree(),
}


def print_table(comparison, datasets, schemes, shown):
    """The columns of some schemes, by their short names."""
    columns = [list(schemes).index(name) for name in shown]
    rows = [["Data", *shown], ["---"] * (len(shown) + 1)]
    tests = [[comparison.test(dataset=row, scheme=column) for column in columns] for row in range(len(datasets))]
    for name, cells in zip(datasets, tests, strict=True):
        rows.append([name, *(f"{cell.mean:.1f} {cell.mark}".strip().replace("*", "\\*") for cell in cells)])
    marks = [[cell.mark for cell in column] for column in zip(*tests, strict=True)]
    rows.append(["Better / worse", "", *(f"{each.count('*')} / {each.count('v')}" for each in marks[1:])])
    print("".join(f"| {' | '.join(row)} |\n" for row in rows))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--max-rows", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", help="a .csv file for the results, from which an interrupted run carries on")
    args = parser.parse_args(argv)

    tables = {path.stem: j48py.read(path) for path in sorted(args.folder.glob("*.arff"))}
    datasets = {name: table for name, table in tables.items() if len(table) <= args.max_rows}
    schemes = TREES | OTHERS
    results = j48py.Experiment(datasets, schemes.values(), runs=args.runs).run(args.out, jobs=args.jobs)
    comparison = j48py.compare(results, "Root_relative_squared_error")
    print_table(comparison, datasets, schemes, list(TREES))
    print_table(comparison, datasets, schemes, ["M5P", *OTHERS])


if __name__ == "__main__":
    main()
