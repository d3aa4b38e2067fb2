cimport cython
from cpython.object cimport PyObject_SetAttr
from j48py.kernels.base.arrays cimport Index, Long
from j48py.kernels.base.objects cimport get_slot, is_set, set_slot, version_in


@cython.final
cdef class Field:
    cdef str name
    cdef Long version, last_version
    cdef Index offset, last_offset
    cdef Index _offset_in(self, object cls) except -1
    cdef inline object of(self, object owner):
        cdef Index offset = self.offset if version_in(owner) == self.version else self._offset_in(type(owner))
        return get_slot(owner, offset) if offset and is_set(owner, offset) else getattr(owner, self.name)
    cdef inline int put(self, object owner, object value) except -1:
        cdef Index offset = self.offset if version_in(owner) == self.version else self._offset_in(type(owner))
        if not offset:
            return PyObject_SetAttr(owner, self.name, value)
        set_slot(owner, offset, value)


cdef object blank(type cls)
cdef Field SONS, ROWS, COST, SPLIT, REASON
cdef Field LOCAL_MODEL, DISTRIBUTION, ATT_INDEX, NUM_SUBSETS, THRESHOLD, BRANCH_OF_LABEL, IN_FULL
