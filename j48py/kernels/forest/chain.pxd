from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Longs
from j48py.kernels.base.sort cimport Sorter
from j48py.kernels.forest.grower cimport ArrayGrower
from j48py.kernels.forest.radix cimport RadixSorter


cdef class ChainGrower(ArrayGrower):
    cdef Ints stored_rows, rows, dense_ranks, sorted_ranks, missing
    cdef Doubles stored_weights, weights, cells, parts, best_cells, best_parts
    cdef Longs order, places
    cdef Index width, num_missing
    cdef RadixSorter radix
    cdef Sorter sorter
    cdef Index best_rank

    cdef void take_up_rows(self) noexcept nogil
    cdef void try_attribute(self, Index attribute) noexcept nogil
    cdef Index _sort(self, Index attribute) noexcept nogil
    cdef void _list_missing(self, Index attribute) noexcept nogil
    cdef Index _find_parts(self, Index branches) noexcept nogil
    cdef Index divide(self) except -1 nogil
    cdef void _part_in_two(self) noexcept nogil
    cdef int _reserve(self, Index count) except -1 nogil

    cdef Index best_cut(self, Index known) noexcept nogil
    cdef void tally(self, Index attribute) noexcept nogil
    cdef double branch_weight(self, Index branch) noexcept nogil
    cdef double completed_gain(self, Index branches, bint is_cut) noexcept nogil
    cdef void describe(self, Index node, Index branch) noexcept nogil
