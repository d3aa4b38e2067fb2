from j48py.kernels.base.arrays cimport Doubles, Index
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.scanner cimport Scanner


cdef class REPScanner(Scanner):
    cdef Doubles shares
    cdef Index total_cell
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef int try_nominal(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef Index _find_shares(self, Index first, Index branches) noexcept nogil
    cdef void _share_out(self, Rows rows, Index position, Index first, Index branches) noexcept nogil
    cdef double weight_of(self, Index cell) noexcept nogil
    cdef Index find_cut(self, Rows rows, Index slot, Index end, Index first) noexcept nogil
    cdef double gain_of(self, Index first, Index branches, bint whole) noexcept nogil
