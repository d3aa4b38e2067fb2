"""Weka's general flags, which every scheme takes."""

from typing import ClassVar

from j48py.cli.class_command import FILE, WORDS
from j48py.core.errors import OptionError
from j48py.core.kinds import integer, optional
from j48py.core.options import OptionHandler, option, with_options
from j48py.evaluation.evaluation import PERCENTAGE, SEED
from j48py.models.base import NO_EFFECT

LACKING = {
    "-z": "j48py writes no Java. For a tree as Python or SQL, see: j48py rules --help",
    "-xml": "j48py reads no options from XML. Give them as flags.",
    "-continue-iterating": "j48py cannot train a loaded model further. Train it again with -t.",
}
_PREDICTIONS = "-p -classifications"
_CONFLICTS = {
    "-T": "-no-cv -split-percentage",
    "-split-percentage": "-x",
    "-l": "-t -x -split-percentage -k",
    "-threshold-file": f"{_PREDICTIONS} -g",
    "-p": "-classifications",
    "-r": f"{_PREDICTIONS} -g",
}
_NEEDS = {"-preserve-order": "-split-percentage", "-distribution": "-p", "-threshold-label": "-threshold-file"}


@with_options
class GeneralOptions(OptionHandler):
    lacking: ClassVar = LACKING

    train: str | None = option(None, "-t", "The training data: ARFF, CSV, or example:iris and the like.", FILE)
    test: str | None = option(None, "-T", "The test data. Without it, the scheme is cross-validated.", FILE)
    target: str | None = option(None, "-c", "The class: a number from 1, first, last (the default) or a name.", WORDS)
    folds: int | None = option(None, "-x", "The number of folds. Default: 10.", optional(integer(2)))
    no_cv: bool = option(False, "-no-cv", "Do not cross-validate.")
    percentage: float | None = option(
        None, "-split-percentage", "Train on this percentage of the rows, and test on the rest.", optional(PERCENTAGE)
    )
    preserve_order: bool = option(False, "-preserve-order", "Do not shuffle before that split.")
    seed: int = option(1, "-s", "The seed for the folds or the split.", SEED)
    costs: str | None = option(None, "-m", "A cost matrix.", FILE)
    save: str | None = option(None, "-d", "Save the model.", FILE)
    load: str | None = option(None, "-l", "Load a model, in place of -t.", FILE)
    no_model: bool = option(False, "-o", "Do not print the model.")
    no_training_error: bool = option(False, "-v", "Do not print the error on the training data.")
    fold_models: bool = option(False, "-output-models-for-training-splits", "Print the model of each fold or split.")
    no_class_details: bool = option(False, "-do-not-output-per-class-statistics", "Leave out the table by class.")
    complexity: bool = option(False, "-k", "Print the information-theoretic statistics too.")
    toggle: str | None = option(None, "-toggle", "Metrics to hide, or to show if hidden: Kappa,MCC,Coverage.", WORDS)
    listed: str | None = option(None, "-p", "List predictions, with these attributes: 1,3-last, or 0 for none.", WORDS)
    distribution: bool = option(False, "-distribution", "With -p, list the probability of every class.")
    listing: str | None = option(
        None, "-classifications", 'List predictions in a format: "CSV -p 1 -file out.csv", or PlainText.', WORDS
    )
    graph: bool = option(False, "-g", "Print only the model's graph, in DOT.")
    margins: bool = option(False, "-r", "Print only the cumulative distribution of the margins.")
    curve: str | None = option(None, "-threshold-file", "Write the threshold curve, as .arff or .csv.", FILE)
    curve_label: str | None = option(None, "-threshold-label", "The class of that curve. Default: the first.", WORDS)
    details: bool = option(False, "-i", NO_EFFECT, role="inert")
    batch: bool = option(False, "-force-batch-training", NO_EFFECT, role="inert")
    no_predictions: bool = option(False, "-no-predictions", NO_EFFECT, role="inert")
    synopsis: bool = option(False, "-synopsis", NO_EFFECT, role="inert")
    info: bool = option(False, "-info", NO_EFFECT, role="inert")

    def check_options(self) -> None:
        given = {each.flag for each in self.list_options() if getattr(self, each.name) != each.default}
        for flag, others in _CONFLICTS.items():
            if flag in given and (clashing := given.intersection(others.split())):
                raise OptionError(f"{flag} cannot be used with {min(clashing)}. Remove one.")
        for flag, needed in _NEEDS.items():
            if flag in given and needed not in given:
                raise OptionError(f"{flag} has no effect without {needed}. Add that, or remove {flag}.")
        if self.train is None and self.load is None:
            raise OptionError("No data was given. Add -t FILE before any `--`, or try -t example:iris.")
        if "-l" in given and not given & {"-T", "-g", "-d"}:
            raise OptionError("-l needs data to test the model on. Add -T FILE.")
        if self.curve is not None and not self.curve.lower().endswith((".arff", ".csv")):
            raise OptionError(f"-threshold-file must end in .arff or .csv, unlike {self.curve!r}.")
        if given & {"-threshold-file", "-r"} and not self.holds_rows_out and given & {"-v", "-l"}:
            raise OptionError("Nothing is evaluated, so there is no curve to give. Remove -v or -no-cv, or add -T.")

    @property
    def cross_validates(self) -> bool:
        return self.train is not None and self.test is None and self.percentage is None and not self.no_cv

    @property
    def holds_rows_out(self) -> bool:
        return self.cross_validates or self.test is not None or self.percentage is not None
