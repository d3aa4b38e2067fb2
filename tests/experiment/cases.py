"""The tables behind the files in weka/, which Weka 3.9.6's Experimenter and PairedCorrectedTTester wrote."""

from pathlib import Path

from tests.tables import make_table

WEKA = Path(__file__).parent / "weka"
LABELLED = {"first": make_table(rows=90, missing=0.1, seed=1), "second set": make_table(rows=47, classes=2, seed=2)}
NUMERIC = {"numbers": make_table(rows=50, classes=0, seed=3)}
SCHEMES = ["J48", "ZeroR", "J48 -M 12"]


def timeless(results):
    return [{column: cell for column, cell in row.items() if "time" not in column.lower()} for row in results]
