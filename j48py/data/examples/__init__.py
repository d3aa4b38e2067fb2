"""Small data sets that come with the package. Each file begins with its credits."""

from pathlib import Path

from j48py.core.errors import DataError
from j48py.data.instances import Instances

PREFIX = "example:"
NAMES = ("weather", "weather.numeric", "iris", "diabetes")


def example(name: str) -> Instances:
    """One of weather (all nominal), weather.numeric, iris, and diabetes (whose class is numeric)."""
    from j48py.data.files import read

    return read(f"{PREFIX}{name}")


def example_path(name: str) -> str:
    if name not in NAMES:
        raise DataError(f"There is no example {name!r}. Choose one of {', '.join(NAMES)}.")
    return str(Path(__file__).with_name(f"{name}.arff"))
