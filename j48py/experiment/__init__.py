"""Many schemes on many data sets, as in Weka's Experimenter, and the significance tests on their results."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.experiment.comparison import Comparison as Comparison
    from j48py.experiment.comparison import compare as compare
    from j48py.experiment.experiment import Experiment as Experiment
    from j48py.experiment.results import Results as Results
else:
    __getattr__, __dir__ = lazy_names(
        __name__, {"comparison": "Comparison compare", "experiment": "Experiment", "results": "Results"}
    )
