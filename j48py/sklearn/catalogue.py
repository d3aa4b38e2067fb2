"""Makes the estimator for each scheme and kind of class from the scheme's declared options."""

import functools
import inspect
import re
import textwrap

import attrs

from j48py.core.kinds import SWITCH
from j48py.core.options import Option
from j48py.models.base import Classifier
from j48py.models.registry import SCHEMES
from j48py.sklearn.adapters import Adapter, ClassifierAdapter, RegressorAdapter, WeightedFit

_KINDS = {"Classifier": ClassifierAdapter, "Regressor": RegressorAdapter}
# Where the scheme's own defaults need a nominal class.
_OTHER_DEFAULTS = {"FilteredRegressor": {"classifier": "REPTree", "filter": "ReplaceMissingValues"}}
_POOR_SCORE = {"ZeroR", "DecisionStump"}
# Why a weight is not the same as repeating a row.
_UNLIKE_REPEATS = {
    "REPTree": "holds rows out",
    "Bagging": "resamples rows",
    "LinearRegression": "counts rows when it selects attributes",
    "PCR": "holds rows out to choose its components",
    "BayesNet": "counts rows when it scores a network",
    "AdaBoostM1": "has fractional weights, whose rounding settles ties between equal tests",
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
    adapter: type[Adapter] = attrs.make_class(
        name,
        {each.name: attrs.field(default=each.default, type=declared[each.name].type) for each in options},
        (_KINDS[kind], WeightedFit) if can.weights else (_KINDS[kind],),
        {"scheme": scheme, "poor_score": scheme.__name__ in _POOR_SCORE, "__doc__": _docstring(scheme, kind, options)},
        kw_only=True,
        eq=False,
        repr=False,
    )
    adapter.__module__ = adapter.__init__.__module__ = "j48py.sklearn"
    return adapter


def expected_failed_checks(estimator: Adapter) -> dict[str, str]:
    """For `check_estimator` and `parametrize_with_checks`: the checks that this estimator fails by design."""
    named = re.findall(r"\w+", SCHEMES.specification(estimator.make_scheme()))  # nested schemes too
    reasons = [f"{name} {_UNLIKE_REPEATS[name]}" for name in named if name in _UNLIKE_REPEATS]
    if getattr(estimator, "reduced_error_pruning", False):
        reasons.append("Reduced-error pruning holds rows out")
    return {"check_sample_weight_equivalence_on_dense_data": reasons[0]} if reasons else {}


def _docstring(scheme: type[Classifier], kind: str, options: list[Option]) -> str:
    """In NumPy's format, which scikit-learn's displays read."""
    lines = [inspect.cleandoc(scheme.__doc__ or ""), "", f"j48py.{scheme.__name__} as a scikit-learn {kind.lower()}."]
    if options:
        lines += ["", "Parameters", "----------"]
    for each in options:
        lines += [f"{each.name} : {_wanted(each)}, default={each.default!r}", *_indented(f"{each.help} ({each.flag})")]
    lines += ["", "Attributes", "----------", f"model_ : j48py.{scheme.__name__}"]
    lines += _indented("The trained model, to print, draw, explain or save.")
    if kind == "Classifier":
        lines += ["classes_ : ndarray", *_indented("The sorted labels.")]
    lines += ["n_features_in_ : int", *_indented("The number of columns in training.")]
    lines += ["feature_names_in_ : ndarray", *_indented("Their names, if they were all text.")]
    return "\n".join(lines) + "\n"


def _wanted(option: Option) -> str:
    if option.kind is SWITCH:
        return "bool"
    return f"a list, each {option.kind.wanted}" if option.role == "repeated" else option.kind.wanted


def _indented(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="    ", subsequent_indent="    ")
