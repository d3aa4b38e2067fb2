"""The header of a serialised table."""

import gzip
import io
from typing import Any

from j48py.core.errors import ModelFileError
from j48py.data.header import Attribute, AttributeType, Header
from j48py.storage.weka.java import JavaObject, read_objects

MAX_LABEL_BYTES = 2**20
_UTC = ("UTC", "GMT", "Etc/UTC", "Etc/GMT", "Universal", "Zulu", "UCT")
_TYPES: dict[int, AttributeType] = {0: "numeric", 1: "nominal", 2: "string", 3: "date"}


def read_header(table: JavaObject) -> Header:
    attributes = map(_read_attribute, table["m_Attributes"].elements())
    return Header(attributes, table["m_ClassIndex"], table["m_RelationName"])


def class_header(zero_r: JavaObject) -> Header:
    """On data with no other attribute, a scheme keeps only a ZeroR, and that only the class."""
    return Header([_read_attribute(zero_r["m_Class"])])


def _read_attribute(saved: JavaObject) -> Attribute:
    name, kind = saved["m_Name"], _TYPES[saved["m_Type"]]
    details = saved.fields.get("m_AttributeInfo", saved)  # Weka 3.6 has them in the attribute itself
    if kind == "nominal":
        return Attribute(name, kind, map(_label, details["m_Values"].elements()))
    if kind == "date":
        dates = details["m_DateFormat"]
        zone = dates["calendar"]["zone"]["ID"]  # that of the machine which read the training data
        return Attribute(name, kind, date_format=dates["pattern"], time_zone="UTC" if zone in _UTC else zone)
    return Attribute(name, kind)


def _label(saved: Any) -> Any:
    """Weka keeps a long label as a stream of its own, compressed."""
    if isinstance(saved, str):
        return saved
    content = bytes(saved["m_storedObjectArray"])
    if saved["m_isCompressed"]:
        with gzip.open(io.BytesIO(content)) as stream:
            content = stream.read(MAX_LABEL_BYTES + 1)
    if len(content) > MAX_LABEL_BYTES:
        raise ModelFileError(f"it has a label of more than {MAX_LABEL_BYTES:,} bytes, which is the limit.")
    return read_objects(content)[0]
