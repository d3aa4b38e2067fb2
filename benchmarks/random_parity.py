"""Compare j48py with Weka on small random tables and option sets, odd ones included.

    python benchmarks/random_parity.py J48 PART --runs 1000 --keep FOLDER

Each run prints the model and scores the training rows. A table on which the two differ is left in --keep.
"""

import argparse
import math
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
from parity import J48, SUITES, compare, run_j48py
from reference import Reference

import j48py

C45 = [["-U", "-R", "-R -N 2 -Q 5", "-C 0.1", "-C 0.45"], ["-B"], ["-J"], ["-M 1", "-M 3", "-M 0"]]
# From each group, one item or none.
OPTIONS = {
    "J48": [*C45, ["-O"], ["-A"], ["-doNotMakeSplitPointActualValue"]],
    "PART": C45,
    "REPTree": [["-P"], ["-M 1", "-M 4"], ["-L 2"], ["-V 0.1"], ["-N 2"], ["-S 9"], ["-I 1", "-I 2 -R"]],
    "M5P": [["-N"], ["-U"], ["-R"], ["-M 8"]],
    "M5Rules": [["-N"], ["-U"], ["-R"], ["-M 8"]],
    "LinearRegression": [["-S 1", "-S 2"], ["-C"], ["-R 0.5"]],
    "Bagging": [["-P 60"], ["-S 4"], ["-print"], [f"-W {J48}"]],
    "AdaBoostM1": [["-P 80"], ["-Q"], ["-I 3"], [f"-W {J48}"]],
}


def random_column(rng, rows, odd):
    """(attribute type, labels, cells)"""
    if rng.random() < 0.4:
        labels = [f"v{label}" for label in range(rng.choice([1, 2, 2, 3, 5, 12]))]
        return "nominal", labels, rng.integers(len(labels), size=rows).astype(float)
    cells = rng.normal(scale=3, size=rows).round(rng.integers(3)) + 0.0
    if odd and rng.random() < 0.3:
        cells[rng.integers(rows)] = rng.choice([1e15, -1e15, 1e300, math.inf, -math.inf])
    return "numeric", [], cells if rng.random() < 0.9 else np.full(rows, 2.5)


def random_table(rng, nominal_class, takes_weights):
    odd = rng.random() < 0.3
    rows = rng.choice([1, 2, 3, 5, 10]) if odd and rng.random() < 0.4 else rng.integers(12, 90)
    columns = [random_column(rng, rows, odd) for _ in range(rng.integers(1 - odd, 6))]
    signal = sum((np.tanh(cells - 1) for _, _, cells in columns), rng.normal(scale=0.7, size=rows))
    missing = rng.choice([0, 0, 0.1, 0.4])
    for _, _, cells in columns:
        cells[rng.random(rows) < (1 if odd and rng.random() < 0.15 else missing)] = np.nan
    if nominal_class:
        classes = rng.integers(2, 5)
        used = 1 if odd and rng.random() < 0.2 else classes
        columns.append(
            ("nominal", [f"c{i}" for i in range(classes)], 1.0 * (signal.argsort().argsort() * used // rows))
        )
    else:
        columns.append(("numeric", [], (7 * signal).round(3)))
    if odd:
        columns[-1][2][1:][rng.random(rows - 1) < 0.1] = np.nan
    weighted = takes_weights and rng.random() < 0.3
    weights = rng.choice([0.31, 1, 1.73, 4, *[0] * odd], rows) if weighted else None
    attributes = [j48py.Attribute(f"a{i}", kind, labels) for i, (kind, labels, _) in enumerate(columns)]
    return j48py.Instances(attributes, np.column_stack([cells for _, _, cells in columns]), weights)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("schemes", nargs="+", choices=SUITES)
    parser.add_argument("--runs", type=int, default=200, help="for each scheme")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "j48py-parity"))
    args = parser.parse_args()
    args.keep.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("error", RuntimeWarning)
    crashes = 0
    with Reference(patience=8) as weka:
        for scheme in args.schemes:
            tally = Counter()
            for seed in range(args.seed, args.seed + args.runs):
                rng = np.random.default_rng(seed)
                groups = OPTIONS.get(scheme, [SUITES[scheme]])
                options = " ".join(["-no-cv", *(rng.choice(group) for group in groups if rng.random() < 0.4)])
                able = j48py.make_scheme(f"{scheme} {options.removeprefix('-no-cv')}").capabilities
                nominal = able.nominal_class and (not able.numeric_class or rng.random() < 0.5)
                path = args.keep / f"{scheme}-{seed}.arff"
                j48py.write(random_table(rng, nominal, able.weights), path)
                verdict, detail = compare(weka, scheme, path, options)
                if verdict == "refused by Weka":
                    detail = run_j48py([scheme, "-t", str(path), *options.split()])
                if "crashed:" in detail:
                    verdict = "crashed"
                elif "'failed:" in detail or '"failed:' in detail:
                    verdict = "refused by j48py"
                tally[verdict] += 1
                if verdict in ("identical", "rounding", "refused by Weka"):
                    path.unlink()
                else:
                    print(f"{verdict}: {scheme} {options} -t {path} {detail}", flush=True)
            print(f"{scheme}: " + ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
            crashes += tally["crashed"]
    return int(crashes > 0)


if __name__ == "__main__":
    sys.exit(main())
