"""Prints each package that j48py needs to build or to run, pinned to the oldest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    settings = tomllib.loads(Path("pyproject.toml").read_text())
    project = settings["project"]
    extras = [each for name, each in project["optional-dependencies"].items() if name not in ("dev", "docs")]
    for requirements in settings["build-system"]["requires"], project["dependencies"], *extras:
        print(*(each.replace(">=", "==") for each in requirements if ">=" in each), sep="\n")
