cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, LongMatrix
from j48py.kernels.rows.table cimport Table


@cython.final
@cython.no_gc
cdef class Store:
    cdef Ints rows
    cdef Doubles weights
    cdef Index used


@cython.final
@cython.no_gc
cdef class Lists:
    cdef LongMatrix entries
    cdef Index used


cdef Store take_store(Table table, Index size)
cdef Lists take_lists(Table table, Index size)
cdef Index plan_branches(Table table, Index size, Index num_branches, Index missing) except -1
cdef void move_rows(Table table, Store source, Index first, Index size, Store target, Index start) noexcept
cdef void move_lists(Table table, Lists source, Index first, Index size, Lists target, Index start) noexcept nogil
cdef void filter_lists(Table table, Lists lists, Index first, Index size) noexcept nogil
