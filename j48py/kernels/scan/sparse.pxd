from j48py.kernels.base.arrays cimport Doubles, Index, Longs
from j48py.kernels.rows.rows cimport Rows
from j48py.kernels.scan.gain cimport GainScanner


cdef class SparseScanner(GainScanner):
    cdef Longs start
    cdef Doubles values
    cdef Rows column
    cdef Index cursor
    cdef int get_ready(self, Rows rows) except -1
    cdef int begin(self, Rows rows, Index first, Index end) except -1 nogil
    cdef int try_numeric(self, Rows rows, Index attribute, Index slot) except -1 nogil
    cdef double value_of(self, Index slot, Index rank) noexcept nogil
