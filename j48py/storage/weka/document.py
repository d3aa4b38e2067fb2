"""Chooses the reader for a serialised model."""

from collections.abc import Callable
from typing import Any

from j48py.core.errors import J48pyError, ModelFileError
from j48py.data.header import Header
from j48py.models.base import Classifier
from j48py.storage.document import make_document
from j48py.storage.weka.j48 import read_j48
from j48py.storage.weka.java import JavaObject, first_class_name, read_objects
from j48py.storage.weka.m5p import read_m5p
from j48py.storage.weka.rep_tree import read_rep_tree

_READERS: dict[str, Callable[[JavaObject], tuple[Classifier, Header, dict[str, Any]]]] = {
    "weka.classifiers.trees.J48": read_j48,
    "weka.classifiers.trees.M5P": read_m5p,
    "weka.classifiers.trees.REPTree": read_rep_tree,
}


def weka_document(content: bytes) -> dict[str, Any]:
    """The header that usually follows the model is not needed: each of these schemes holds its own."""
    name = first_class_name(content)
    if name not in _READERS:
        raise ModelFileError(
            f"it holds {repr(name) if name else 'no model'}, and of Weka's files j48py opens only J48, M5P and "
            "REPTree. Train the model again in j48py."
        )
    try:
        scheme, header, state = _READERS[name](read_objects(content)[0])
        return make_document(scheme, header, state)
    except (J48pyError, MemoryError):
        raise
    except Exception as error:  # javaobj has no error class, and any field may be absent or of any type
        raise ModelFileError(
            f"this {name} is cut short, damaged or untrained ({type(error).__name__}: {str(error)[:100]}). "
            "Save it again from Weka."
        ) from error
