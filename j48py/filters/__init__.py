"""Filters, which change a table's attributes or its rows."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names

if TYPE_CHECKING:
    from j48py.filters.attribute.discretize import Discretize as Discretize
    from j48py.filters.attribute.discretize import UnsupervisedDiscretize as UnsupervisedDiscretize
    from j48py.filters.attribute.nominal_to_binary import NominalToBinary as NominalToBinary
    from j48py.filters.attribute.nominal_to_binary import UnsupervisedNominalToBinary as UnsupervisedNominalToBinary
    from j48py.filters.attribute.remove import Remove as Remove
    from j48py.filters.attribute.remove_useless import RemoveUseless as RemoveUseless
    from j48py.filters.attribute.reorder import Reorder as Reorder
    from j48py.filters.attribute.replace_missing import ReplaceMissingValues as ReplaceMissingValues
    from j48py.filters.attribute.scaling import Normalize as Normalize
    from j48py.filters.attribute.scaling import Standardize as Standardize
    from j48py.filters.attribute.to_nominal import NumericToNominal as NumericToNominal
    from j48py.filters.attribute.to_nominal import StringToNominal as StringToNominal
    from j48py.filters.attribute.to_string import NominalToString as NominalToString
    from j48py.filters.attribute.tokenizers import NGramTokenizer as NGramTokenizer
    from j48py.filters.attribute.tokenizers import StopwordsHandler as StopwordsHandler
    from j48py.filters.attribute.tokenizers import Tokenizer as Tokenizer
    from j48py.filters.attribute.tokenizers import WordsFromFile as WordsFromFile
    from j48py.filters.attribute.tokenizers import WordTokenizer as WordTokenizer
    from j48py.filters.attribute.word_vector import StringToWordVector as StringToWordVector
    from j48py.filters.base import Filter as Filter
    from j48py.filters.instance.class_balancer import ClassBalancer as ClassBalancer
    from j48py.filters.instance.parts import Randomize as Randomize
    from j48py.filters.instance.parts import RemovePercentage as RemovePercentage
    from j48py.filters.instance.parts import StratifiedRemoveFolds as StratifiedRemoveFolds
    from j48py.filters.instance.remove_with_values import RemoveWithValues as RemoveWithValues
    from j48py.filters.instance.resample import Resample as Resample
    from j48py.filters.instance.resample import SpreadSubsample as SpreadSubsample
    from j48py.filters.instance.resample import UnsupervisedResample as UnsupervisedResample
    from j48py.filters.instance.row_filter import RowFilter as RowFilter
    from j48py.filters.instance.smote import SMOTE as SMOTE
    from j48py.filters.multi import MultiFilter as MultiFilter
    from j48py.filters.registry import make_filter as make_filter
    from j48py.selection.filter import AttributeSelection as AttributeSelection
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "attribute.discretize": "UnsupervisedDiscretize Discretize",
            "attribute.nominal_to_binary": "UnsupervisedNominalToBinary NominalToBinary",
            "attribute.remove": "Remove",
            "attribute.remove_useless": "RemoveUseless",
            "attribute.reorder": "Reorder",
            "attribute.replace_missing": "ReplaceMissingValues",
            "attribute.scaling": "Normalize Standardize",
            "attribute.to_nominal": "NumericToNominal StringToNominal",
            "attribute.to_string": "NominalToString",
            "attribute.tokenizers": "NGramTokenizer WordTokenizer WordsFromFile Tokenizer StopwordsHandler",
            "attribute.word_vector": "StringToWordVector",
            "base": "Filter",
            "instance.class_balancer": "ClassBalancer",
            "instance.parts": "Randomize RemovePercentage StratifiedRemoveFolds",
            "instance.remove_with_values": "RemoveWithValues",
            "instance.resample": "UnsupervisedResample Resample SpreadSubsample",
            "instance.row_filter": "RowFilter",
            "instance.smote": "SMOTE",
            "multi": "MultiFilter",
            "registry": "make_filter",
            ".selection.filter": "AttributeSelection",
        },
    )
