"""Time j48py beside a warmed-up Weka or scikit-learn in one run, and print the peer's time over j48py's.

    python benchmarks/speed.py J48 M5P --data FOLDER                      every job, through the library
    python benchmarks/speed.py "J48 -U" --jobs fit cv --data a.arff
    python benchmarks/speed.py --through library frame adapter --data FOLDER     every scheme, every way
    python benchmarks/speed.py J48 --through adapter --peer sklearn --data FOLDER

Each figure is the best of repeated runs. `command` is the whole process with its report; `draw` is DOT. The table gives
geometric means, and in brackets the lowest ratio. A job under 1 ms on both sides is not counted; where that leaves
none, or the peer has no such job, j48py's own milliseconds are given.
Run it on an idle machine; J48PY_THREADS=1 gives the figures for one thread.
"""

import argparse
import compileall
import contextlib
import functools
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from reference import Reference, Refused, arff_files, in_weka, java_name, takes, weka_command

import j48py
from j48py.core.quoting import split_options
from j48py.models.registry import SCHEMES

JOBS = ["read", "fit", "cv", "predict", "row", "print", "save", "load", "draw", "command"]
FRESH = ["fit", "cv", "predict"]  # these get newly read data, so that nothing sorted or cached before can help
MODEL_JOBS = ["fit", "cv", "predict", "row"]
ELSEWHERE = ["fit", "predict", "row"]  # the jobs that are timed through a frame or an adapter too
COMMAND = Path(sys.executable).with_name("j48py")
INSTANT = 1e-3  # seconds
# For the schemes whose defaults do nothing, or take Weka too long or too much memory.
J48, ONE_R = "weka.classifiers.trees.J48", "weka.classifiers.rules.OneR"
OPTIONS = {
    "BayesNet": ["-D"],
    "MultilayerPerceptron": ["-N", "50"],
    "CostSensitiveClassifier": ["-cost-matrix", "[0 1; 5 0]", "-W", J48],
    "CVParameterSelection": ["-P", "M 2 6 3", "-X", "3", "-W", J48],
    "Vote": ["-B", J48, "-B", "weka.classifiers.rules.PART", "-B", ONE_R],
    "Stacking": ["-X", "3", "-M", J48, "-B", J48, "-B", ONE_R],
}


def best(run, budget, prepare=lambda: None):
    times, began = [], time.perf_counter()
    while not times or time.perf_counter() - began < budget:
        given = prepare()
        start = time.perf_counter()
        run(given)
        times.append(time.perf_counter() - start)
    return min(times)


def process(command, budget):
    return best(lambda _: subprocess.run(command, check=True, capture_output=True), budget)


def time_library(job, path, scheme, budget, as_frame=False):
    if job == "command":
        return process([COMMAND, scheme[0], "-t", path, *scheme[1:]], budget)
    data, model = j48py.read(path), j48py.make_scheme(list(scheme))
    if job not in ("read", "fit", "cv"):
        model.build_classifier(data)
    frame = data.to_pandas() if as_frame else None
    row = frame.iloc[0].to_dict() if as_frame else data[0]
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "model.json")
        if job == "load":
            j48py.save(model, saved)
        run = {
            "read": lambda _: j48py.read(path),
            "fit": model.build_classifier,
            "cv": lambda table: j48py.cross_validate(model, table, folds=10, seed=1),
            "predict": model.distributions_for_instances,
            "row": lambda _: model.distribution_for_instance(row),
            "print": lambda _: str(model),
            "save": lambda _: j48py.save(model, saved),
            "load": lambda _: j48py.load(saved),
            "draw": lambda _: model.graph(),
        }[job]
        return best(run, budget, frame.copy if as_frame else lambda: j48py.read(path) if job in FRESH else None)


def time_estimator(estimator, job, x, y, budget):
    from sklearn.model_selection import KFold, cross_val_predict

    predict = getattr(estimator.fit(x, y), "predict_proba", estimator.predict)
    row = x[:1]
    run = {
        "fit": lambda _: estimator.fit(x, y),
        "cv": lambda _: cross_val_predict(estimator, x, y, cv=KFold(10, shuffle=True, random_state=1)),
        "predict": lambda _: predict(x),
        "row": lambda _: predict(row),
    }[job]
    return best(run, budget)


def time_adapter(job, path, scheme, budget):
    """On a plain array if all attributes are numeric, else on a DataFrame."""
    import j48py.sklearn

    data, model = j48py.read(path), j48py.make_scheme(list(scheme))
    name, nominal = type(model).__name__, data.class_attribute.is_nominal
    names = [name + ("Classifier" if nominal else "Regressor"), name]
    adapter = next(getattr(j48py.sklearn, each) for each in names if hasattr(j48py.sklearn, each))()
    adapter.set_params(**{key: value for key, value in model.get_params().items() if key in adapter.get_params()})
    numeric = all(attribute.is_numeric for attribute in data.attributes[:-1])
    x = np.array(data.values[:, :-1]) if numeric else data.to_pandas().iloc[:, :-1]
    known = ~np.isnan(data.class_values)
    return time_estimator(adapter, job, x[known], data.class_values[known].astype(int if nominal else float), budget)


def time_sklearn(job, path, budget):
    """Its trees are binary, unpruned, and take labels as numbers: less work than J48's."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    data = j48py.read(path).without_missing_class()
    classifier = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2)
    tree = classifier if data.class_attribute.is_nominal else DecisionTreeRegressor(min_samples_leaf=4)
    return time_estimator(tree, job, data.values[:, :-1], data.class_values, budget)


@functools.cache
def time_weka(weka, job, path, scheme, budget):
    if "-criterion" in scheme:  # Weka has only its own
        at = scheme.index("-criterion")
        scheme = scheme[:at] + scheme[at + 2 :]
    if job == "command":
        return process(weka_command(java_name(scheme[0]), "-t", path, *scheme[1:]), budget)
    return weka.seconds(job, path, *scheme, budget=budget)


def time_both(weka, through, job, path, scheme, args):
    """(j48py's seconds, the peer's or None)"""
    if args.peer == "sklearn":
        theirs = time_sklearn(job, path, args.budget)
    else:
        theirs = time_weka(weka, job, path, scheme, args.budget) if in_weka(scheme[0]) else None
    if through == "adapter":
        return time_adapter(job, path, scheme, args.budget), theirs
    return time_library(job, path, scheme, args.budget, through == "frame"), theirs


def measure(weka, through, job, paths, scheme, args):
    """One cell of the table."""
    pairs = []
    if paths and args.peer == "weka" and in_weka(scheme[0]) and job != "command":
        with contextlib.suppress(Refused):  # let the JVM compile this job first
            time_weka(weka, job, min(paths, key=lambda path: path.stat().st_size), scheme, args.warm_up)
    for path in paths[:]:
        label = f"{scheme[0]:28}{through:8}{job:8}{path.stem:22}"
        try:
            ours, theirs = time_both(weka, through, job, path, scheme, args)
        except (j48py.J48pyError, Refused, subprocess.CalledProcessError) as refusal:
            print(f"{label}refused: {str(refusal)[:70]}", file=sys.stderr)
            if job == "fit" and through == "library":
                paths.remove(path)
            continue
        beside = f"  {args.peer}{1e3 * theirs:11.3f} ms{theirs / ours:8.1f}x" if theirs else ""
        print(f"{label}{1e3 * ours:11.3f} ms{beside}", file=sys.stderr, flush=True)
        pairs.append((ours, theirs))
    return summary(pairs, INSTANT if args.peer == "weka" else 0)


def summary(pairs, instant=INSTANT):
    """Of (j48py's seconds, the peer's or None)."""
    if ratios := [theirs / ours for ours, theirs in pairs if theirs and max(ours, theirs) >= instant]:
        return f"{statistics.geometric_mean(ratios):.1f} ({min(ratios):.1f})"
    if not pairs:
        return ""
    milliseconds = 1e3 * statistics.geometric_mean(ours for ours, _ in pairs)
    return f"{milliseconds:{'.2g' if milliseconds < 10 else ',.0f'}} ms"


def every_scheme():
    names = [full_name.rpartition(".")[2] for full_name in SCHEMES.places]
    return [[name, *OPTIONS.get(name, [])] for name in names]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("schemes", nargs="*", type=split_options, help="each with its options; default: all")
    parser.add_argument("--data", nargs="+", required=True, help="ARFF files or folders; the class is last")
    parser.add_argument("--jobs", nargs="+", choices=JOBS)
    parser.add_argument("--through", nargs="+", choices=["library", "frame", "adapter"], default=["library"])
    parser.add_argument("--peer", choices=["weka", "sklearn"], default="weka")
    parser.add_argument("--budget", type=float, default=1, help="seconds of repeats for each figure")
    parser.add_argument("--warm-up", type=float, default=3, help="seconds that Weka first spends on each job")
    parser.add_argument("--patience", type=float, default=120, help="seconds after which Weka is given up on")
    args = parser.parse_args()
    warnings.simplefilter("ignore", j48py.J48pyWarning)
    compileall.compile_dir(Path(j48py.__file__).parent, quiet=1)  # as pip does; or each command may compile afresh
    jobs = args.jobs or (JOBS if args.peer == "weka" else MODEL_JOBS)
    columns = [(through, job) for through in args.through for job in jobs if through == "library" or job in ELSEWHERE]
    headers = {path: j48py.read(path).header for path in arff_files(args.data)}
    rows = [["Scheme", *(f"{through} {job}".removeprefix("library ") for through, job in columns)]]
    rows.append(["---"] * len(rows[0]))
    with Reference(args.patience) as weka:
        for scheme in map(tuple, args.schemes or every_scheme()):
            paths = [path for path, header in headers.items() if takes(j48py.make_scheme(list(scheme)), header)]
            rows.append([" ".join(scheme), *(measure(weka, *column, paths, scheme, args) for column in columns)])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
