"""Weka's own .model files, each turned into what a j48py model file would hold, and so checked like one."""

from j48py.core.lazy import require

require("javaobj.v2", "weka")

from j48py.storage.weka.document import weka_document  # noqa: E402

__all__ = ["weka_document"]
