"""Chooses the reader for a serialised model."""

from typing import Any

from j48py.core.errors import J48pyError, ModelFileError
from j48py.models.trees.random_forest import RandomForest
from j48py.storage.document import make_document
from j48py.storage.weka.ensembles import read_ada_boost, read_bagging, read_random_forest
from j48py.storage.weka.filtered import read_filtered
from j48py.storage.weka.j48 import read_j48
from j48py.storage.weka.java import JavaObject, first_class_name, read_objects
from j48py.storage.weka.logistic import read_lmt, read_simple_logistic
from j48py.storage.weka.m5p import read_m5p
from j48py.storage.weka.random_tree import read_random_tree
from j48py.storage.weka.reading import Reader, Reading
from j48py.storage.weka.rep_tree import read_rep_tree
from j48py.storage.weka.rules import read_m5_rules, read_part
from j48py.storage.weka.stump import read_stump

_READERS: dict[str, Reader] = {
    "weka.classifiers.trees.J48": read_j48,
    "weka.classifiers.trees.M5P": read_m5p,
    "weka.classifiers.trees.REPTree": read_rep_tree,
    "weka.classifiers.trees.DecisionStump": read_stump,
    "weka.classifiers.trees.RandomTree": read_random_tree,
    "weka.classifiers.trees.RandomForest": lambda saved: read_random_forest(saved, _read),
    "weka.classifiers.trees.LMT": read_lmt,
    "weka.classifiers.functions.SimpleLogistic": read_simple_logistic,
    "weka.classifiers.rules.PART": read_part,
    "weka.classifiers.rules.M5Rules": read_m5_rules,
    "weka.classifiers.meta.Bagging": lambda saved: read_bagging(saved, _read),
    "weka.classifiers.meta.AdaBoostM1": lambda saved: read_ada_boost(saved, _read),
    "weka.classifiers.meta.FilteredClassifier": lambda saved: read_filtered(saved, _read),
}


def _reader_of(name: str | None) -> Reader:
    if name not in _READERS:
        *others, last = (each.rpartition(".")[2] for each in _READERS)
        raise ModelFileError(
            f"it holds {repr(name[:200]) if name else 'no model'}, and of Weka's files j48py opens only "
            f"{', '.join(others)} and {last}. Train the model again in j48py."
        )
    return _READERS[name]


def _read(saved: JavaObject) -> Reading:
    """With the options that every scheme has, which show in a wrapper's text. A forest keeps them in its tree."""
    scheme, header, state = _reader_of(saved.class_name)(saved)
    fields = saved["m_Classifier"].fields if isinstance(scheme, RandomForest) else saved.fields
    scheme.debug = fields.get("m_Debug", False)
    scheme.batch_size = int(fields.get("m_BatchSize") or scheme.batch_size)
    scheme.num_decimal_places = fields.get("m_numDecimalPlaces", scheme.num_decimal_places)
    scheme.do_not_check_capabilities = saved.fields.get("m_DoNotCheckCapabilities", False)
    return scheme, header, state


def weka_document(content: bytes) -> dict[str, Any]:
    """The header that usually follows the model is not needed: each of these schemes holds its own."""
    name = first_class_name(content)
    _reader_of(name)  # refuses another scheme before its file is read
    try:
        scheme, header, state = _read(read_objects(content)[0])
        return make_document(scheme, header, state)
    except (J48pyError, MemoryError):
        raise
    except Exception as error:  # javaobj has no error class, and any field may be absent or of any type
        raise ModelFileError(
            f"this {name} is cut short, damaged or untrained ({type(error).__name__}: {str(error)[:100]}). "
            "Save it again from Weka."
        ) from error
