from j48py.kernels.base.arrays cimport Doubles, Index, Ints
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.scanner cimport Scanner


cdef class M5Scanner(Scanner):
    cdef Doubles gaps, inverse_squares, in_order, left_spreads, right_spreads, bounds
    cdef Ints places
    cdef Index parts
    cdef double variance, root
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef Index _list_cuts(self, Rows rows, Index slot) noexcept nogil
    cdef Index _bound_gains(self, Index size, Index count) noexcept nogil
    cdef double _gain(self, Rows rows, Index slot, Index cut) noexcept nogil
