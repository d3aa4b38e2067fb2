cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Long, Longs, ReadMatrix
from j48py.kernels.base.sort cimport Sorter

cdef enum:
    MISSING = 0x7FFFFFFF
    ROW = 0x7FFFFFFF


@cython.final
cdef class SortChain:
    cdef ReadMatrix values
    cdef Longs entries
    cdef Index num_known
    cdef bint exact
    cdef object key_array
    cdef Doubles keys
    cdef Ints ranks
    cdef Sorter sorter
    cpdef void sort_by(self, Index attribute)
    cdef double midpoint(self, Index attribute, Long below, Long above) noexcept nogil
