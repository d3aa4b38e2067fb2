"""A serialised FilteredClassifier, with one of the filters that people put in front of a tree."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from j48py.core.errors import ModelFileError
from j48py.core.state import State
from j48py.data.header import Header
from j48py.filters.base import Filter
from j48py.filters.registry import FILTERS
from j48py.models.meta.filtered import FilteredClassifier
from j48py.storage.weka.header import read_header
from j48py.storage.weka.java import JavaObject
from j48py.storage.weka.reading import Reader, Reading, member_state

# Each option's field, in whichever filter has it.
_FIELDS = {
    "m_AdjustWeights": "adjust_weights",
    "m_BiasToUniformClass": "bias_to_uniform_class",
    "m_BinRangePrecision": "bin_range_precision",
    "m_DesiredWeightOfInstancesPerInterval": "desired_weight_of_instances_per_interval",
    "m_DistributionSpread": "distribution_spread",
    "m_IgnoreClass": "ignore_class",
    "m_InvertSelection": "invert_selection",
    "m_MaxCount": "max_count",
    "m_NoReplacement": "no_replacement",
    "m_NumBins": "bins",
    "m_NumIntervals": "num_intervals",
    "m_RandomSeed": "seed",
    "m_SampleSizePercent": "sample_size_percent",
    "m_Scale": "scale",
    "m_Seed": "seed",
    "m_TransformAll": "transform_all_values",
    "m_Translation": "translation",
    "m_UseBetterEncoding": "use_better_encoding",
    "m_UseBinNumbers": "use_bin_numbers",
}
_RANGES = ("m_DiscretizeCols", "m_SelectCols", "m_Cols", "m_Columns")
# Switches of Weka's filters, which j48py's may lack.
_SWITCHES = {"m_MakeBinary": "-D", "m_UseKononenko": "-K", "m_UseEqualFrequency": "-F", "m_FindNumBins": "-O"}


def read_filtered(saved: JavaObject, read: Reader) -> Reading:
    header = read_header(saved["m_Filter"]["m_InputFormat"])
    trained, filter_state = _read_filter(saved["m_Filter"], header)
    model, filtered_header, model_state = read(saved["m_Classifier"])
    if trained.output_header.signature != filtered_header.signature:
        raise ModelFileError("j48py's filter does not give the attributes that its model has. Train it again in j48py.")
    scheme = FilteredClassifier(filter=trained.fresh_copy(), seed=saved.fields.get("m_Seed", 1), classifier=model)
    seed = {"filter_seed": vars(trained)["seed"]} if trained.randomizable else {}
    return scheme, header, {"filter": filter_state, **seed, "model": member_state(model, model_state)}


def _read_filter(saved: JavaObject, header: Header) -> tuple[Filter, dict[str, Any]]:
    """The trained filter, and its state."""
    name = saved.class_name.rpartition(".")[2]
    if (name not in _STATES and name != "MultiFilter") or saved.class_name not in FILTERS.places:
        raise ModelFileError(
            f"it holds the filter {saved.class_name[:200]!r}, and of Weka's files j48py opens only those with "
            f"{', '.join(_STATES)} or a MultiFilter of them. Train the model again in j48py."
        )
    kind = FILTERS.find(saved.class_name)
    options = kind.parse_options([flag for field, flag in _SWITCHES.items() if saved.fields.get(field)])
    options |= {option: saved[field] for field, option in _FIELDS.items() if field in saved.fields}
    for columns in filter(None, map(saved.fields.get, _RANGES)):
        options["attribute_indices"] = ",".join(columns["m_RangeStrings"].elements())
        options["invert_selection"] = columns["m_Invert"] != (name == "Remove")  # whose range is what it keeps
    if name == "NominalToBinary":
        options["binary_attributes_nominal"] = not saved["m_Numeric"]
    if name == "MultiFilter":
        members, states, between = list[Filter](), list[Any](), header
        for each in saved["m_Filters"]:
            member, own_state = _read_filter(each, between)
            members, states, between = [*members, member.fresh_copy()], [*states, own_state], member.output_header
        options["filters"], state = members, {"filters": states}
    else:
        state = _STATES[name](saved, header)
    known = {each.name for each in kind.list_options()}
    untrained = kind(**{option: value for option, value in options.items() if option in known})
    return untrained.restore(header, State(state)), state


def _made_nominal(saved: JavaObject, header: Header) -> dict[int, tuple[str, ...]]:
    """The labels of each numeric attribute that has them after the filter."""
    pairs = enumerate(zip(header.attributes, read_header(saved["m_OutputFormat"]).attributes, strict=True))
    return {index: after.values for index, (before, after) in pairs if before.is_numeric and after.is_nominal}


def _cuts(saved: JavaObject, header: Header) -> dict[str, Any]:
    return {"cuts": [list(saved["m_CutPoints"][index] or ()) for index in _made_nominal(saved, header)]}


def _fills(saved: JavaObject, header: Header) -> dict[str, Any]:
    left_alone = -1 if saved["m_IgnoreClass"] else header.class_index
    fills = enumerate(zip(header.attributes, saved["m_ModesAndMeans"], strict=True))
    return {
        "fills": [math.nan if index == left_alone or each.type == "string" else fill for index, (each, fill) in fills]
    }


def _ranges(saved: JavaObject, _: Header) -> dict[str, Any]:
    least, greatest = np.array([saved["m_MinArray"], saved["m_MaxArray"]], np.float64)
    return {"origins": np.nan_to_num(least).tolist(), "units": np.nan_to_num(greatest - least).tolist()}


def _moments(saved: JavaObject, _: Header) -> dict[str, Any]:
    units = [deviation if deviation > 0 else 1.0 for deviation in saved["m_StdDevs"]]
    return {"origins": np.nan_to_num(saved["m_Means"]).tolist(), "units": units}


_STATES: dict[str, Callable[[JavaObject, Header], dict[str, Any]]] = {
    "Discretize": _cuts,
    "ReplaceMissingValues": _fills,
    "Normalize": _ranges,
    "Standardize": _moments,
    "NumericToNominal": lambda saved, header: {"labels": list(map(list, _made_nominal(saved, header).values()))},
} | {name: lambda *_: {} for name in ("Remove", "NominalToBinary", "Resample", "SpreadSubsample", "ClassBalancer")}
