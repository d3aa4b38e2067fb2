"""Time ten times ten folds beside Weka's Experimenter, whole process against whole process, and compare the results.

python benchmarks/experiment.py J48 --data FOLDER
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reference import arff_files, java_name, weka_command

import j48py
from j48py.core.quoting import split_options
from j48py.experiment import Results


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def experimenter_command(scheme, paths, evaluator, out):
    """Ten times ten folds of one scheme, given as Weka's string, into a CSV file."""
    name, *options = split_options(scheme)
    return weka_command(
        *("weka.experiment.Experiment", "-r", "-L", 1, "-U", 10),
        *(word for path in paths for word in ("-T", path)),
        *("-D", f"weka.experiment.CSVResultListener -O {out}"),
        *("-P", "weka.experiment.CrossValidationResultProducer", "--", "-X", 10),
        *("-W", f"weka.experiment.{evaluator}SplitEvaluator", "--", "-no-size", "-W", java_name(name), "--", *options),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scheme")
    parser.add_argument("--data", nargs="+", required=True, help="ARFF files or folders, all with one kind of class")
    args = parser.parse_args()
    paths = arff_files(args.data)
    nominal = j48py.read(paths[0]).class_attribute.is_nominal
    evaluator, measure = ("Classifier", "Percent_correct") if nominal else ("Regression", "Root_mean_squared_error")
    with tempfile.TemporaryDirectory() as scratch:
        our_file, their_file = Path(scratch, "ours.csv"), Path(scratch, "weka.csv")
        program = Path(sys.executable).with_name("j48py")
        ours = seconds([program, "experiment", "--data", *paths, "--scheme", args.scheme, "--out", our_file])
        theirs = seconds(experimenter_command(args.scheme, paths, evaluator, their_file))
        figures = [sorted(row[measure] for row in Results.read(path).rows) for path in (our_file, their_file)]
    equal = sum(abs(a - b) <= 1e-9 * abs(b) for a, b in zip(*figures, strict=True))
    print(
        f"j48py {ours:.1f} s, Weka {theirs:.1f} s: {theirs / ours:.1f}x. {equal} of {len(figures[0])} {measure} equal."
    )


if __name__ == "__main__":
    main()
