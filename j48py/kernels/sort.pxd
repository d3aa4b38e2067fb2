cimport cython
from j48py.kernels.arrays cimport Index, Ints, Longs


@cython.final
cdef class Sorter:
    cdef Ints upward, downward, pending
    cdef void sort(self, Longs entries, Index start, Index end) noexcept nogil
    cdef Index _partition(self, Longs entries, Index first, Index last) noexcept nogil
