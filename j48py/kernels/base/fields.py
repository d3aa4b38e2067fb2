"""Quick access to the `__slots__` of nodes and tests. Looking each up by name costs a tenth of a small fit."""

from __future__ import annotations

from types import MemberDescriptorType
from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.watched import Watched

if cython.compiled:
    from cython.cimports.j48py.kernels.base.objects import new_blank, offset_of, version_of


class Field:
    """`getattr` and `setattr` for one name. Like the interpreter, it remembers where two classes keep that slot."""

    def __init__(self, name: str) -> None:
        self.name, self.version, self.last_version, self.offset, self.last_offset = name, -1, -1, 0, 0

    if not cython.compiled:  # fields.pxd has these for C, so that other kernels can inline them

        def of(self, owner: Any) -> Any:
            return getattr(owner, self.name)

        def put(self, owner: Any, value: Any) -> None:
            """While a tree is built, since `Watched` may not hear of it."""
            setattr(owner, self.name, value)

    def _offset_in(self, cls: Any) -> Index:
        """For another class than the last. 0 unless the name is a plain slot of it."""
        if version_of(cls) != self.last_version:
            member = getattr(cls, self.name, None)
            is_slot = type(member) is MemberDescriptorType and issubclass(cls, member.__objclass__)
            is_plain = cls.__setattr__ is Watched.__setattr__ and cls.__getattribute__ is object.__getattribute__
            offset: Index = offset_of(member) if is_slot and is_plain else 0
            self.last_version, self.last_offset = self.version, self.offset
            self.version, self.offset = version_of(cls) if version_of(cls) else -1, offset
            return offset
        return self.last_offset


def blank(cls: type) -> Any:
    """An object with no field set, of a class that has no compiled base but Watched."""
    if cython.compiled:
        return new_blank(cls)
    else:  # noqa: RET505
        return object.__new__(cls)


SONS, ROWS, COST, SPLIT, REASON = Field("sons"), Field("rows"), Field("cost"), Field("split"), Field("reason")
LOCAL_MODEL, DISTRIBUTION = Field("local_model"), Field("distribution")
ATT_INDEX, NUM_SUBSETS = Field("att_index"), Field("num_subsets")
THRESHOLD, BRANCH_OF_LABEL, IN_FULL = Field("threshold"), Field("branch_of_label"), Field("in_full")
