"""Run examples/compare_classifiers.py beside Weka's Experimenter, and compare their times and their tables.

python benchmarks/study.py --data FILE_OR_FOLDER...

Both are timed as whole processes. j48py uses every core unless --jobs says otherwise; the Experimenter has one thread.
Exit status 1 if a win, tie or loss differs.
"""

import argparse
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

from experiment import experimenter_command, seconds
from reference import HERE, arff_files

import j48py
from j48py.experiment import Results

EXAMPLE = HERE.parent / "examples" / "compare_classifiers.py"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", nargs="+", required=True, help="ARFF files or folders, with a nominal class")
    parser.add_argument("--schemes", nargs="+", default=runpy.run_path(str(EXAMPLE))["SCHEMES"])
    parser.add_argument("--jobs", help="j48py's worker processes")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        paths = sorted(Path(shutil.copy(path, scratch)) for path in arff_files(args.data))
        our_file, *their_files = (Path(scratch, f"{number}.csv") for number in range(len(args.schemes) + 1))
        jobs = ["--jobs", args.jobs] if args.jobs else []
        our_time = seconds([sys.executable, EXAMPLE, scratch, "--out", our_file, *jobs, "--schemes", *args.schemes])
        their_time = sum(
            seconds(experimenter_command(scheme, paths, "Classifier", file))
            for scheme, file in zip(args.schemes, their_files, strict=True)
        )
        ours, theirs = (j48py.compare(Results.read(*files), "Percent_correct") for files in ([our_file], their_files))
    print(ours)
    cells = [
        (f"{scheme} on {dataset}", our_test, their_test)
        for dataset, our_row, their_row in zip(ours.datasets, ours.tests, theirs.tests, strict=True)
        for scheme, our_test, their_test in zip(args.schemes, our_row, their_row, strict=True)
    ]
    other_means = [cell for cell in cells if abs(cell[1].mean - cell[2].mean) > 1e-9]
    other_marks = [cell for cell in cells if cell[1].mark != cell[2].mark]
    for name, our_test, their_test in other_means:
        print(f"{name}: {our_test.mean:.3f}{our_test.mark}, Weka {their_test.mean:.3f}{their_test.mark}")
    print(
        f"Of {len(cells)} cells, {len(other_means)} have another mean than Weka's, and {len(other_marks)} another mark."
    )
    print(f"j48py {our_time:.1f} s, Weka {their_time:.1f} s: {their_time / our_time:.1f}x.")
    return int(bool(other_marks))


if __name__ == "__main__":
    sys.exit(main())
