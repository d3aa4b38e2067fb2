"""`python -m tests.keep_model_files [NAME ...]` saves a model for each scheme that has no file of this version yet.

Beside it go its text and some predictions. Kept files are never written again: they stand for those that users have.
"""

import sys
from pathlib import Path

import j48py
from j48py.storage import strict_json
from j48py.storage.document import VERSION
from tests.saved_text import assert_prints_as
from tests.schemes import CASES, with_gaps

KEPT = Path(__file__).parent / "storage" / "kept"

# The parts that no scheme's defaults put in a file.
OTHERS = {
    "J48-binary": "J48 -U -B -A",
    "M5P-unpruned": "M5P -N -M 12",
    "Remove": 'FilteredClassifier -F "Remove -R 1"',
    "Discretize": 'FilteredClassifier -F "unsupervised.attribute.Discretize -B 3"',
    "NumericToNominal": 'FilteredClassifier -F "NumericToNominal -R first-last"',
    "Resample": 'FilteredClassifier -F "supervised.instance.Resample -B 1"',
    "MultiFilter": (
        'FilteredClassifier -F "MultiFilter -F Normalize -F Standardize -F unsupervised.attribute.NominalToBinary '
        r'-F SMOTE -F \"RemoveWithValues -C 1 -S -9\""'
    ),
}


def wanted():
    """Each kept file's name, with its untrained scheme and its case."""
    by_kind = {case.kind: case for case in CASES}
    yield from ((repr(case), case.make(), case) for case in CASES)
    for name, specification in OTHERS.items():
        scheme = j48py.make_scheme(specification)
        yield name, scheme, by_kind["nominal" if scheme.capabilities.nominal_class else "numeric"]


def model_path(name):
    return KEPT / f"v{VERSION}" / f"{name}.json"


def expected_path(path):
    return path.with_suffix(".expected")


def main(names):
    for name, scheme, case in wanted():
        if not (path := model_path(name)).exists() and (not names or name.startswith(tuple(names))):
            data = case.table(rows=40)
            model, rows = scheme.build_classifier(data), with_gaps(data[:4])
            path.parent.mkdir(parents=True, exist_ok=True)
            j48py.save(model, path)
            assert_prints_as(loaded := j48py.load(path), str(model))  # but for the labels that are not saved
            expected = {"text": str(loaded), "rows": rows.values, "distributions": model.distributions(rows.values)}
            expected_path(path).write_text(strict_json.dumps(expected), "utf-8")
            print(f"wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
