"""Time RandomForest beside scikit-learn's forest, and scikit-learn-intelex's if that is installed.

    python benchmarks/forest.py --data FOLDER
    python benchmarks/forest.py --data a.arff b.arff --trees 20 --threads 2

Each line has j48py's milliseconds to fit and to predict the training rows, and each peer's time over j48py's. The
peers draw as many attributes at a node, and take labels as numbers. scikit-learn splits by entropy, as Weka does;
intelex has only the Gini index, and sorts the values into bins. Run it on an idle machine.
"""

import argparse
import os
import statistics
from importlib import import_module, util
from pathlib import Path

from reference import arff_files
from speed import best

import j48py


def times(fit, predict, budget):
    return best(lambda _: fit(), budget), best(lambda _: predict(), budget)


def time_peer(name, data, args):
    forests, x, y = import_module(f"{name}.ensemble"), data.values[:, :-1], data.class_values
    options = {"n_estimators": args.trees, "max_features": x.shape[1].bit_length(), "n_jobs": args.threads}
    if data.class_attribute.is_numeric:
        forest = forests.RandomForestRegressor(**options)
    else:
        forest = forests.RandomForestClassifier(criterion="entropy" if name == "sklearn" else "gini", **options)
    return times(lambda: forest.fit(x, y), lambda: getattr(forest, "predict_proba", forest.predict)(x), args.budget)


def time_own(data, args):
    forest = j48py.RandomForest(num_iterations=args.trees)
    return times(lambda: forest.build_classifier(data), lambda: forest.distributions_for_instances(data), args.budget)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", nargs="+", type=Path, required=True, help="ARFF files, or folders of them")
    parser.add_argument("--trees", type=int, default=100)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--budget", type=float, default=1, help="seconds of repeats for each figure")
    args = parser.parse_args()
    os.environ["J48PY_THREADS"] = str(args.threads)

    peers = [name for name in ("sklearn", "sklearnex") if util.find_spec(name)]
    print(" " * 20 + "".join(f"{name + ' fit':>14}{'predict':>9}" for name in ["j48py", *peers]))
    ratios = []
    for path in arff_files(args.data):
        data = j48py.read(path)
        own = time_own(data, args)
        ratios.append(
            [theirs / ours for name in peers for theirs, ours in zip(time_peer(name, data, args), own, strict=True)]
        )
        print(f"{path.stem:20}{cells([1e3 * each for each in own] + ratios[-1])}", flush=True)
    for title, summary in ("geometric mean", statistics.geometric_mean), ("lowest", min):
        print(f"{title:43}{cells(map(summary, zip(*ratios, strict=True)))}")


def cells(figures):
    return "".join(f"{figure:{9 if place % 2 else 14}.1f}" for place, figure in enumerate(figures))


if __name__ == "__main__":
    main()
