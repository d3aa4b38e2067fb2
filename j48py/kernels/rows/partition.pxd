cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, LongMatrix, Longs
from j48py.kernels.base.sort cimport Sorter
from j48py.kernels.rows.bags cimport Chunk
from j48py.kernels.rows.table cimport Table


@cython.final
@cython.no_gc
cdef class Store:
    cdef Ints rows
    cdef Doubles weights
    cdef Index used
    cdef bint is_unit


@cython.final
@cython.no_gc
cdef class Lists:
    cdef LongMatrix entries
    cdef Index used


@cython.final
cdef class Workspace:
    cdef Table table
    cdef dict scanners
    cdef Index capacity, num_made, num_branches, num_receivers
    cdef bint two_way
    cdef Ints side, place, copies, receivers, branch_of_label, spare_rows
    cdef Longs spare_entries, branch_start, branch_fill
    cdef Doubles spare_weights, shares, counts, ones
    cdef Store open_store, joined
    cdef Lists open_lists
    cdef Sorter sorter
    cdef Chunk chunk
    cdef int make_room(self, Index num_branches) except -1
    cdef Store take_store(self, Index size, bint is_unit)
    cdef Lists take_lists(self, Index size)
    cdef Index plan_branches(self, Index size, Index num_branches, Index missing) noexcept nogil
    cdef void move_rows(self, Store source, Index first, Index size, Store target, Index start) noexcept nogil
    cdef void move_lists(self, Lists source, Index first, Index size, Lists target, Index start) noexcept nogil
    cdef void filter_lists(self, Lists source, Index first, Index size, Lists target, Index start, Index count) noexcept nogil
    cdef void _move_to_both(self, Longs source, Longs target) noexcept nogil
    cdef void _move_any_way(self, Longs source, Longs target) noexcept nogil
