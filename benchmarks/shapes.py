"""Write the shapes of data that the speed tables cover: python benchmarks/shapes.py FOLDER

FOLDER/nominal and FOLDER/numeric get the same shapes, with those two kinds of class.
"""

import argparse
from pathlib import Path

import make_data

SHAPES = {
    "small": "--rows 300 --numeric 5 --nominal 3",
    "many-rows": "--rows 50000 --numeric 10",
    "5000-attributes": "--rows 200 --numeric 5000",
    "50-classes": "--rows 5000 --numeric 8 --nominal 2 --classes 50",
    "1000-labels": "--rows 5000 --numeric 4 --nominal 1 --labels 2000",
    "30%-missing": "--rows 5000 --numeric 8 --nominal 4 --missing 0.3",
    "fractional-weights": "--rows 5000 --numeric 8 --nominal 4 --weights",
    "few-values": "--rows 20000 --numeric 12 --decimals 0",
    "bushy": "--rows 15000 --numeric 0 --nominal 8 --labels 5 --classes 5 --noise 0.05",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    for kind, extra in ("nominal", []), ("numeric", ["--classes", "0"]):
        folder = args.folder / kind
        folder.mkdir(parents=True, exist_ok=True)
        for name, shape in SHAPES.items():
            if not (extra and name == "50-classes"):
                make_data.main([str(folder / f"{name}.arff"), *shape.split(), *extra])
