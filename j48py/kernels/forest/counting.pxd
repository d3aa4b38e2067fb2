cimport cython
from j48py.kernels.base.arrays cimport Index, Ints, Long, Longs, ReadDoubles
from j48py.kernels.forest.grower cimport ArrayGrower
from j48py.kernels.forest.radix cimport RadixSorter


cdef class CountingGrower(ArrayGrower):
    cdef Longs store
    cdef RadixSorter sorter
    cdef ReadDoubles terms  # x·ln x
    cdef Longs scaled  # the same times `scale`, rounded
    cdef double scale
    cdef Ints cells  # weights by rank and class; all 0 between uses
    cdef Ints places  # for each branch; all 0 between uses
    cdef Ints listed  # the branches that get a son
    cdef Longs scores

    # Of the current node.
    cdef Index present
    cdef Ints classes
    cdef Ints totals
    cdef Index weight
    cdef double divisor
    cdef double entropy

    cdef Ints moved  # by class: the weight to the right of a cut
    cdef Longs class_scores
    cdef Ints right  # the same at an attribute's best cut, for the classes present
    cdef Ints best_right
    cdef Index best_rank  # the lowest that goes right

    cdef bint enter(self) noexcept nogil
    cdef void try_attribute(self, Index attribute) noexcept nogil
    cdef Index divide(self) except -1 nogil

    @cython.final
    cdef inline void _tally(self, Index attribute) noexcept nogil
    @cython.final
    cdef inline Index _byte_rank(self, Index attribute, Index place) noexcept nogil
    @cython.final
    cdef inline void _add_row(self, Long row, Index rank, Index first_cell) noexcept nogil
    @cython.final
    cdef inline Index _list_branches(self, Index attribute, Index branches) noexcept nogil
    @cython.final
    cdef inline double _gain_of_cells(self, Index num_listed) noexcept nogil
    @cython.final
    cdef inline Index _list_cells(self, Index levels) noexcept nogil
    @cython.final
    cdef inline Index _sort_rows(self, Index attribute) noexcept nogil
    @cython.final
    cdef inline Long _score_cuts(self, Index count) noexcept nogil
    @cython.final
    cdef void _judge_cuts(self, Index attribute, Index count, Long bar) noexcept nogil
    @cython.final
    cdef inline void _keep_cut(self, Index rank) noexcept nogil
    @cython.final
    cdef inline double _gain_of_moved(self) noexcept nogil
    @cython.final
    cdef inline void _part_rows(self) noexcept nogil
    @cython.final
    cdef inline void _deal_rows(self, Index num_listed) noexcept nogil
    @cython.final
    cdef inline double _describe(self, Index node, Index branch) noexcept nogil
