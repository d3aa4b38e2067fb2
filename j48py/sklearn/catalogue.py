"""Makes the estimator for each scheme and kind of class from the scheme's declared options."""

import functools
import textwrap

import attrs

from j48py.core.manual import parameter_lines, written_doc
from j48py.core.options import Option, OptionHandler
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES
from j48py.models.trees.tree_model import TreeModel
from j48py.sklearn.adapters import Adapter, ClassifierAdapter, ForestAdapter, RegressorAdapter, TreeAdapter, WeightedFit

_KINDS = {"Classifier": ClassifierAdapter, "Regressor": RegressorAdapter}
# Where the scheme's own defaults need a nominal class.
_OTHER_DEFAULTS = {
    "AttributeSelectedRegressor": {"classifier": "M5P"},
    "FilteredRegressor": {"classifier": "REPTree", "filter": "ReplaceMissingValues"},
}
# Why a weight is not the same as repeating a row, in a scheme that draws no random numbers.
_UNLIKE_REPEATS = {
    "SimpleLogistic": "deals rows, not weights, into the folds that choose its number of iterations",
    "LinearRegression": "counts rows when it selects attributes",
    "BayesNet": "counts rows when it scores a network",
    "AttributeSelectedClassifier": "resamples for a scheme that takes no weights",
    "DecisionTable": "leaves out whole rows when it selects attributes",
    "IBk": "counts rows as neighbours",
    "Logistic": "has no single best fit on these checks' few rows",
}
# Why a class of next to no weight is still predicted.
_OUTWEIGHS_CLASSES = {
    "AdaBoostM1": "moves weight to the rows that it gets wrong",
    "IBk": "follows its one neighbour, whatever that weighs",
}


def adapter_names() -> list[str]:
    return [name for name in _candidates() if find_adapter(name)]


def _candidates() -> dict[str, tuple[str, str]]:
    """The scheme's name and then the kind, which is never said twice: FilteredClassifier, FilteredRegressor."""
    return {
        full.rpartition(".")[2].removesuffix("Classifier").removesuffix("Regressor") + kind: (full, kind)
        for full in SCHEMES.places
        for kind in _KINDS
    }


@functools.cache
def find_adapter(name: str) -> type[Adapter] | None:
    """None if there is no such scheme, or it does not take that kind of class."""
    if name not in _candidates():
        return None
    full_name, kind = _candidates()[name]
    scheme, defaults = SCHEMES.find(full_name), _OTHER_DEFAULTS.get(name, {})
    can = scheme(**defaults).capabilities  # type: ignore[arg-type]
    if not (can.nominal_class if kind == "Classifier" else can.numeric_class):
        return None
    options = [
        each._replace(default=defaults.get(each.name, each.default))
        for each in scheme.list_options()
        if each.role != "inert"
    ]
    declared = attrs.fields_dict(scheme)  # type: ignore[arg-type]
    fields = {each.name: attrs.field(default=each.default, type=declared[each.name].type) for each in options}
    if weighs_classes := can.weights and kind == "Classifier":
        fields["class_weight"] = attrs.field(default=None)
    mixins = {
        TreeAdapter: issubclass(scheme, TreeModel),
        ForestAdapter: hasattr(scheme, "impurity_removed"),
        WeightedFit: can.weights,
    }
    doc = _docstring(scheme, kind, options, weighs_classes=weighs_classes)
    adapter: type[Adapter] = attrs.make_class(
        name,
        fields,
        (_KINDS[kind], *(mixin for mixin, applies in mixins.items() if applies)),
        {"scheme": scheme, "__doc__": doc},
        kw_only=True,
        eq=False,
        repr=False,
    )
    adapter.__module__ = adapter.__init__.__module__ = "j48py.sklearn"
    return adapter


def expected_failed_checks(estimator: Adapter) -> dict[str, str]:
    """For `check_estimator` and `parametrize_with_checks`: the checks that this estimator fails by design."""
    reasons = [reason for part in estimator.make_scheme().parts() if (reason := _unlike_repeats(part))]
    checks = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
    failed = dict.fromkeys(checks, reasons[0]) if reasons else {}
    if reason := _OUTWEIGHS_CLASSES.get(estimator.scheme.__name__):
        failed["check_class_weight_classifiers"] = f"{estimator.scheme.__name__} {reason}"
    return failed


def _unlike_repeats(part: OptionHandler) -> str | None:
    name, options = type(part).__name__, part.get_params()
    if name in _UNLIKE_REPEATS:
        return f"{name} {_UNLIKE_REPEATS[name]}"
    return f"{name} draws or holds out rows" if options.get("reduced_error_pruning", "seed" in options) else None


def _docstring(scheme: type[Classifier], kind: str, options: list[Option], *, weighs_classes: bool) -> str:
    """In NumPy's format, which scikit-learn's displays read."""
    lines = [written_doc(scheme), "", f"j48py.{scheme.__name__} as a scikit-learn {kind.lower()}.", ""]
    lines += parameter_lines(options) or ["Parameters", "----------"] * weighs_classes
    if weighs_classes:
        lines += ['class_weight : a dict by label, or "balanced", default=None']
        lines += _indented("Multiplies the weight of each row of a class. Balanced classes all weigh the same.")
    lines += ["", "Attributes", "----------", f"model_ : j48py.{scheme.__name__}"]
    lines += _indented("The trained model, to print, draw, explain or save.")
    if kind == "Classifier":
        lines += ["classes_ : ndarray", *_indented("The sorted labels.")]
    lines += ["n_features_in_ : int", *_indented("The number of columns in training.")]
    lines += ["feature_names_in_ : ndarray", *_indented("Their names, if they were all text.")]
    return "\n".join(lines) + "\n"


def _indented(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="    ", subsequent_indent="    ")
