from j48py.kernels.base.arrays cimport Doubles, Index, Ints, Longs, Matrix
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.squared_error cimport MeanScanner


cdef class PlaneScanner(MeanScanner):
    cdef Doubles fills, centres, scales, pivots, row, error_from
    cdef Matrix design, factor
    cdef Ints slots, rank_of_label
    cdef Longs entries
    cdef Index size
    cdef double ridge, ridge_per_row
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef void _restart(self) noexcept nogil
    cdef double _include(self, Index position, double weight) noexcept nogil
    cdef int _try_cuts(self, Rows rows, Index attribute, Index count, bint by_rank) except -1 nogil
