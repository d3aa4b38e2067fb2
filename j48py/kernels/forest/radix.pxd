cimport cython
from j48py.kernels.base.arrays cimport Index, Ints, Longs


cdef enum:
    FEW = 32
    LANES = 8
    DIGITS = 4096


@cython.final
cdef class RadixSorter:
    cdef Longs given, spare, ordered
    cdef Ints counts, keys
    cdef void sort(self, Index count, Index num_ranks) noexcept nogil
    cdef inline void _place_by_comparing(self, Index count) noexcept nogil
    cdef inline void _deal(self, Longs source, Longs target, Index count, Index shift, Index mask, Index digits) noexcept nogil
