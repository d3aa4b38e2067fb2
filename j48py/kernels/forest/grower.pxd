from j48py.kernels.base.arrays cimport Doubles, Index, Ints, LongMatrix, Longs
from j48py.kernels.base.pace cimport Pace
from j48py.kernels.base.random cimport Random
from j48py.kernels.forest.ranked cimport RankedTable


cdef class ArrayGrower:
    cdef RankedTable table
    cdef Pace pace
    cdef Index num_tries, max_depth
    cdef double least_weight, least_gain
    cdef bint ties_by_draw
    cdef Ints window, path, place_on_path
    cdef Index many_labels
    cdef tuple arrays

    cdef Index num_nodes, num_amounts
    cdef Ints attributes, steps, branches, ends, labels
    cdef Doubles thresholds, shares, amounts, gains
    cdef Longs uses

    cdef LongMatrix pending
    cdef Index num_pending, node, start, size, depth, path_length
    cdef Index best_attribute
    cdef double best_gain, best_threshold

    cdef int start_tree(self, Index num_rows) except -1
    cdef int _grow(self, Random random) except -1 nogil
    cdef void _choose(self, Random random) noexcept nogil
    cdef bint wins(self, Index attribute, double gain) noexcept nogil
    cdef Index add_nodes(self, Index count, Index amounts_each) except -1 nogil
    cdef int _make_room(self, Index num_nodes, Index num_amounts) except -1
    cdef void push(self, Index node, Index start, Index size) noexcept nogil
    cdef bint has_mixed_classes(self) noexcept nogil
    cdef bint enter(self) noexcept nogil
    cdef void try_attribute(self, Index attribute) noexcept nogil
    cdef Index divide(self) except -1 nogil
