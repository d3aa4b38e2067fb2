"""J48 against its rivals on the ARFF files of a folder: python examples/compare_classifiers.py FOLDER

Ten times ten folds, ending in the table of significant differences in accuracy: `v` is better than J48 and `*` worse,
by the corrected resampled t-test. Files whose class is not nominal are left out.
"""

import argparse
import sys
from pathlib import Path

import j48py

SCHEMES = [
    "J48",
    "OneR",
    "JRip",
    "DecisionTable",
    "IBk",
    "Logistic",
    "SMO",
    "MultilayerPerceptron",
    "RandomTree",
    "RandomForest",
]


def study(folder, schemes, runs):
    tables = {path.stem: j48py.read(path) for path in sorted(folder.glob("*.arff"))}
    datasets = {name: table for name, table in tables.items() if table.class_attribute.is_nominal}
    if not datasets:
        sys.exit(f"{folder} has no ARFF file with a nominal class.")
    return j48py.Experiment(datasets, {name: j48py.make_scheme(name) for name in schemes}, runs=runs)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--schemes", nargs="+", default=SCHEMES, help="Weka's strings; the first is the base")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", help="a .csv file for the results, from which an interrupted run carries on")
    args = parser.parse_args(argv)

    try:
        results = study(args.folder, args.schemes, args.runs).run(args.out, jobs=args.jobs)
        print(j48py.compare(results, "Percent_correct"))
    except j48py.J48pyError as error:
        sys.exit(str(error))
    if results.failures:
        sys.exit("The table lacks the results that the warnings name.")


if __name__ == "__main__":
    main()
