"""Check published regression figures: python benchmarks/published.py BOOK_FOLDER [ARFF_FOLDER]

BOOK_FOLDER has the data of chapter 9 of Harrington's *Machine Learning in Action* (ex00.txt and the rest). ARFF_FOLDER
has the public regression sets named in BAYES_ERRORS, whose figures come from a direct evaluation of the formulas.
"""

import argparse
import math
import sys
from pathlib import Path

import numpy as np

import j48py
from j48py.trees import leaves

# Root mean squared errors of NaiveBayesRegression, with row i in fold i mod 10.
BAYES_ERRORS = {
    "autompg": "3.275", "bodyfat": "2.235", "cholesterol": "53.32", "cpu": "67.60", "longley": "1019",
    "pwlinear": "2.314", "servo": "0.7746", "sleep": "3.537", "autohorse": "16.50",
}  # fmt: skip


def book_figures(folder):
    def read(name):
        return j48py.read(folder / f"{name}.txt", header=False)

    def build(scheme, name, reduction, least):
        return scheme(min_error_reduction=reduction, min_num_obj=least, split_point="actual").build_classifier(
            read(name)
        )

    root = build(j48py.RegressionTree, "ex00", 1, 4).root
    yield "ex00", [root.split.threshold, *(son.mean for son in root.sons)], "0.48813 -0.0446502857 1.0180967672"
    yield "ex0", [build(j48py.RegressionTree, "ex0", 1, 4).root.num_leaves], "5"
    grown, averaged, merged = (build(j48py.RegressionTree, "ex2", 0, 1) for _ in range(3))
    averaged.prune(read("ex2test"), merge="average")
    merged.prune(read("ex2test"))
    yield "ex2", [model.root.num_leaves for model in (grown, averaged, merged)], "200 141 139"
    yield "ex2, last leaf", [leaves(averaged.root)[-1].mean], "92.5239915"
    root = build(j48py.ModelTree, "exp2", 1, 10).root
    planes = [number for son in root.sons for number in (son.plane.intercept, *son.plane.coefficients)]
    yield "exp2", [root.split.threshold, *planes], "0.285477 3.46877936 1.18521743 0.00169855694 11.9647739"
    models = [build(scheme, "bikeSpeedVsIq_train", 1, 20) for scheme in (j48py.RegressionTree, j48py.ModelTree)]
    models.append(j48py.LinearRegression().build_classifier(read("bikeSpeedVsIq_train")))
    correlations = [j48py.evaluate(model, read("bikeSpeedVsIq_test")).correlation_coefficient for model in models]
    yield "bikeSpeedVsIq", correlations, "0.964085231822 0.976041219138 0.943468423567"


def bayes_figures(folder):
    for name, expected in BAYES_ERRORS.items():
        data = j48py.read(folder / f"{name}.arff").without_missing_class()
        fold_of_row, squares = np.arange(len(data)) % 10, 0.0
        for fold in range(10):
            model = j48py.NaiveBayesRegression().build_classifier(data[fold_of_row != fold])
            test = data[fold_of_row == fold]
            squares += ((model.predict(test) - test.class_values) ** 2).sum()
        yield name, [math.sqrt(squares / len(data))], expected


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path, metavar="BOOK_FOLDER")
    parser.add_argument("regression", type=Path, nargs="?", metavar="ARFF_FOLDER")
    args = parser.parse_args()
    wrong = 0
    for name, found, expected in [
        *book_figures(args.book),
        *(bayes_figures(args.regression) if args.regression else []),
    ]:
        places = [len(number.partition(".")[2]) for number in expected.split()]
        printed = " ".join(f"{number:.{decimals}f}" for number, decimals in zip(found, places, strict=True))
        print(f"{name}: {printed}" + ("" if printed == expected else f", but should be {expected}"))
        wrong += printed != expected
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
