cimport cython
from j48py.kernels.base.arrays cimport Index, Ints, Longs


@cython.final
cdef class Sorter:
    cdef Ints upward, downward, pending
    cdef Longs spare
    cdef void sort(self, Longs entries, Index start, Index end) noexcept nogil
    cdef void sort_knowing(self, Longs entries, Index count, Ints ranks) noexcept nogil
    cdef void sort_equal(self, Longs entries, Index count) noexcept nogil
    cdef void _sort(self, Longs entries, Index first, Index last, Ints ranks, Index known) noexcept nogil
    cdef void _place_distinct(self, Longs entries, Index first, Index size, Index lowest) noexcept nogil
    cdef void _place_equal(self, Longs entries, Index first, Index size) noexcept nogil
    cdef Index _partition(self, Longs entries, Index first, Index last) noexcept nogil
