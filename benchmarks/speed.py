"""Time j48py beside a warmed-up Weka or scikit-learn in one run, and print the peer's time over j48py's.

    python benchmarks/speed.py J48 M5P --data FOLDER                      every job, through the library
    python benchmarks/speed.py "J48 -U" --jobs fit cv --data a.arff
    python benchmarks/speed.py J48 --through adapter --peer sklearn --data FOLDER

Each figure is the best of repeated runs. `command` is the whole
process with its report; `draw` is DOT. The table gives geometric means, and in brackets the lowest ratio. A job that
takes the peer under 0.1 ms is not counted, and where the peer has no such job, j48py's own milliseconds are given.
Run it on an idle machine; J48PY_THREADS=1 gives the figures for one thread.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from reference import Reference, Refused, arff_files, in_weka, java_name, takes, weka_command

import j48py
from j48py.core.quoting import split_options

JOBS = ["read", "fit", "cv", "predict", "row", "print", "save", "load", "draw", "command"]
FRESH = ["fit", "cv", "predict"]  # these get newly read data, so that nothing sorted or cached before can help
MODEL_JOBS = ["fit", "cv", "predict", "row"]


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
        return process([Path(sys.executable).with_name("j48py"), scheme[0], "-t", path, *scheme[1:]], budget)
    data, model = j48py.read(path), j48py.make_scheme(scheme)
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

    data, model = j48py.read(path), j48py.make_scheme(scheme)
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


def time_both(weka, job, path, scheme, args):
    """(j48py's seconds, the peer's or None)"""
    if args.through == "adapter":
        ours = time_adapter(job, path, scheme, args.budget)
    else:
        ours = time_library(job, path, scheme, args.budget, args.through == "frame")
    if args.peer == "sklearn":
        return ours, time_sklearn(job, path, args.budget)
    if not in_weka(scheme[0]):
        return ours, None
    if job == "command":
        return ours, process(weka_command(java_name(scheme[0]), "-t", path, *scheme[1:]), args.budget)
    return ours, weka.seconds(job, path, *scheme, budget=args.budget)


def measure(weka, job, paths, scheme, args):
    """One cell of the table."""
    ratios, own = [], []
    if paths and args.peer == "weka" and in_weka(scheme[0]) and job != "command":
        with contextlib.suppress(Refused):  # let the JVM compile this job first
            weka.seconds(job, min(paths, key=lambda path: path.stat().st_size), *scheme, budget=args.warm_up)
    for path in paths:
        label = f"{' '.join(scheme):20}{job:8}{path.stem:22}"
        try:
            ours, theirs = time_both(weka, job, path, scheme, args)
        except (j48py.J48pyError, Refused, subprocess.CalledProcessError) as refusal:
            print(f"{label}refused: {str(refusal)[:70]}", file=sys.stderr)
            continue
        beside = f"  {args.peer}{1e3 * theirs:11.3f} ms{theirs / ours:8.1f}x" if theirs else ""
        print(f"{label}{1e3 * ours:11.3f} ms{beside}", file=sys.stderr, flush=True)
        own.append(ours)
        if theirs and (theirs >= 1e-4 or args.peer == "sklearn"):
            ratios.append(theirs / ours)
    if ratios:
        return f"{statistics.geometric_mean(ratios):.1f} ({min(ratios):.1f})"
    return f"{1e3 * statistics.geometric_mean(own):.2g} ms" if own else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("schemes", nargs="+", type=split_options)
    parser.add_argument("--data", nargs="+", required=True, help="ARFF files or folders; the class is last")
    parser.add_argument("--jobs", nargs="+", choices=JOBS)
    parser.add_argument("--through", choices=["library", "frame", "adapter"], default="library")
    parser.add_argument("--peer", choices=["weka", "sklearn"], default="weka")
    parser.add_argument("--budget", type=float, default=1, help="seconds of repeats for each figure")
    parser.add_argument("--warm-up", type=float, default=3, help="seconds that Weka first spends on each job")
    parser.add_argument("--patience", type=float, default=120, help="seconds after which Weka is given up on")
    args = parser.parse_args()
    jobs = args.jobs or (JOBS if (args.through, args.peer) == ("library", "weka") else MODEL_JOBS)
    headers = {path: j48py.read(path).header for path in arff_files(args.data)}
    rows = [["Scheme", *jobs], ["---"] * (len(jobs) + 1)]
    with Reference(args.patience) as weka:
        for scheme in args.schemes:
            paths = [path for path, header in headers.items() if takes(j48py.make_scheme(scheme), header)]
            rows.append([" ".join(scheme), *(measure(weka, job, paths, scheme, args) for job in jobs)])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
