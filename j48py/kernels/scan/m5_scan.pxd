cimport cython
from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Longs, Matrix
from j48py.kernels.rows.m5_table cimport M5Table
from j48py.kernels.base.pace cimport Pace
from j48py.kernels.base.sort cimport Sorter


@cython.final
cdef class Scanner:
    cdef M5Table table
    cdef Sorter sorter
    cdef Pace pace
    cdef Longs entries
    cdef Ints ranks, rank_of, cuts
    cdef Doubles classes, left_spreads, right_spreads, bounds
    cdef Matrix found
    cdef Index start, size, idle_sorts, leader
    cdef double variance, variance_now, root
    cdef int scan(self, Index start, Index size, double variance, double margin, bint every) except -1 nogil
    cdef void _sort_by(self, Index column) noexcept nogil
    cdef void _catch_up(self) noexcept nogil
    cdef bint _find_cut(self, Index column, double floor) noexcept nogil
    cdef Index _list_cuts(self) noexcept nogil
    cdef Index _bound_gains(self, Index count) noexcept nogil
    cdef double _gain(self, Index column, Index cut, double root) noexcept nogil
    cdef double _key(self, Index column, Index place) noexcept nogil
