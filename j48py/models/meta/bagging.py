"""Bagging: the mean answer of models trained on random samples."""

from typing import ClassVar

from j48py.core.errors import OptionError
from j48py.core.options import option, with_options
from j48py.models.bagged import OUT_OF_BAG_FLAGS, Bagged
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES
from j48py.models.wrapper import BASE_HELP

WEIGHTED_COPIES = "-represent-copies-using-weights"


@with_options
class Bagging(Bagged):
    """Trains the base learner on bootstrap samples, and averages the answers."""

    flag_order: ClassVar[str] = f"-P {OUT_OF_BAG_FLAGS} {WEIGHTED_COPIES} -print"

    represent_copies_using_weights: bool = option(
        False, WEIGHTED_COPIES, "Give the base learner each drawn row once, weighted by its number of draws."
    )
    classifier: Classifier = option("REPTree", "-W", BASE_HELP, SCHEMES.kind, role="base")

    @property
    def _weighs_copies(self) -> bool:
        return self.represent_copies_using_weights

    def check_options(self) -> None:
        if self.represent_copies_using_weights and not self.classifier.capabilities.weights:
            raise OptionError(f"{type(self.classifier).__name__} takes no weights. Leave {WEIGHTED_COPIES} out.")
