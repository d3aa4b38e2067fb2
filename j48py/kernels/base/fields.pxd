cimport cython
from j48py.kernels.base.arrays cimport Index, Long


@cython.final
cdef class Field:
    cdef str name
    cdef Long version, last_version
    cdef Index offset, last_offset
    cdef object of(self, object owner)
    cdef int put(self, object owner, object value) except -1
    cdef Index _offset_in(self, object cls) except -1


cdef object blank(type cls)
cdef Field SONS, ROWS, COST, SPLIT, REASON
cdef Field LOCAL_MODEL, DISTRIBUTION, ATT_INDEX, NUM_SUBSETS, THRESHOLD, BRANCH_OF_LABEL, IN_FULL
